// Walks the tree of targets for one observer, with a node's children in the lanes. A child is passed over
// only when a comparison is true, so an overflow or a NaN costs time and never a target.
#pragma once

#include "kernels/math/clamps.hpp"
#include "kernels/perception/fields.hpp"
#include "kernels/perception/tree_table.hpp"

namespace sightlane::kernels {
namespace {

/// Keys are at least this, far above where squares underflow. It counts as 0.
constexpr float least_key = 0x1p-100F;
constexpr std::uint32_t place_bits = TargetNode::width - 1;

/// Whether a sphere lies wholly outside the observer's angle.
template <int D>
SIGHTLANE_INLINE Bool outside_angle(const ObserverBlock& block, std::size_t observer, Vec<D> centre,
                                    Float radius) {
    Vec<2> side = broadcast_observer<2>(block.side, observer);
    const Float squared = dot(centre, centre);
    const Float along = dot(broadcast_observer<D>(block.heading, observer), centre);
    const Float across = sqrt(max(squared - square(along), 0.0F));
    const Float beyond_side = across * side[0] - along * side[1];
    const Float outside = select(side[0] >= 0.0F, max(beyond_side, -along), beyond_side);
    return (outside > radius + (abs(along) + across + radius) * reach_slack) & !is_extreme(squared);
}

template <int D>
SIGHTLANE_INLINE void open_node(const TargetNode& node, const ObserverBlock& block, std::size_t observer,
                                float* keys) {
    Vec<D> eye = broadcast_observer<D>(block.eye, observer);
    const bool all_round = block.cone[0][observer] < -1.0F;
    for (std::uint32_t i = 0; i < TargetNode::width; i += lane_count) {
        Vec<D> low = each<D>([&](int c) { return load(node.low[c] + i); }) - eye;
        Vec<D> high = each<D>([&](int c) { return load(node.high[c] + i); }) - eye;
        Vec<D> gap = each<D>([&](int c) { return max(max(low[c], -high[c]), 0.0F); });
        const Float widest_gap = fold<D>(gap[0], [&](Float most, int c) { return max(most, gap[c]); });
        // The factor covers the roundings, and the place that goes in the lowest bits.
        const Float squared = clamp(dot(gap, gap) * (1 - 0x1p-16F), least_key, 0x1p126F);
        const Float radius = load(node.radius + i) * (1 + reach_slack) + 0x1p-126F;
        const auto beyond = [&](Float reach) {
            return (widest_gap > reach + radius) | (squared > max(square(reach + radius), least_key));
        };
        Bool hidden = equal(load(node.layers + i) & block.sees_layers[observer], 0U) |
                      beyond(block.cone[1][observer] * (1 + reach_slack));
        if (!all_round) {
            Vec<D> half = high * 0.5F - low * 0.5F;
            hidden = hidden | (beyond(block.reach_round[observer]) &
                               outside_angle(block, observer, low + half, sqrt(dot(half, half)) + radius));
        }
        store(keys + i,
              select(hidden, infinity, as_float((as_bits(squared) & ~place_bits) | (lane_indices() + i))));
    }
}

SIGHTLANE_INLINE float next_key(const TreeWalk::Level& level) {
    Float least = infinity;
    for (std::uint32_t i = 0; i < TargetNode::width; i += lane_count) {
        const Float keys = load(level.keys + i);
        least = min(select(keys > level.last_key, keys, infinity), least);
    }
    return least_lane(least);
}

/// Whether no target of a child can come before the cutoff. The distance to the nearest point of the box is
/// taken as a target's is, and rounding never reverses an order, so this is exact, ties included.
template <int D>
SIGHTLANE_INLINE bool is_cut_off(const TargetNode& node, std::uint32_t child, const ObserverBlock& block,
                                 std::size_t observer, Neighbour cutoff) {
    double squared = 0;
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c) {
        const float eye = block.eye[c][observer];
        const float raised = eye > node.low[c][child] ? eye : node.low[c][child];
        const double gap = double{raised < node.high[c][child] ? raised : node.high[c][child]} - eye;
        squared += gap * gap;
    }
    return squared > cutoff.squared_distance ||
           (squared == cutoff.squared_distance && node.lowest_index[child] > cutoff.index);
}

template <int D>
SIGHTLANE_LOOP void walk_tree(const TargetNode* nodes, const ObserverBlock& block, std::uint32_t observer,
                              Neighbour cutoff, std::size_t wanted, TreeWalk& walk, Probes& probes) {
    // Finite, so that it also tells when a level has no child left.
    const double last_key =
        cutoff.squared_distance < 0x1p127 ? cutoff.squared_distance + 2.0 * least_key : 0x1p127;
    std::uint32_t depth = walk.depth;
    std::size_t count = probes.count;
    const std::size_t end = count + wanted;
    const auto descend = [&](std::uint32_t node) {
        TreeWalk::Level& level = walk.levels[depth++];
        level.node = node;
        level.last_key = 0.0F;
        open_node<D>(nodes[node], block, observer, level.keys);
    };
    if (depth == 0)
        descend(0);
    while (depth != 0 && count < end) {
        TreeWalk::Level& level = walk.levels[depth - 1];
        level.last_key = next_key(level);
        if (level.last_key > last_key) {
            --depth;
            continue;
        }
        const TargetNode& node = nodes[level.node];
        const std::uint32_t child = __builtin_bit_cast(std::uint32_t, level.last_key) & place_bits;
        if (is_cut_off<D>(node, child, block, observer, cutoff))
            continue;
        const std::uint32_t targets = node.count[child];
        if (targets > TargetNode::leaf_size) {
            descend(node.first[child]);
            continue;
        }
        const auto used = static_cast<std::uint32_t>((std::uint64_t{1} << targets) - 1);
        probes.slots[count] = node.first[child];
        probes.slots[count + 1] = node.first[child] + probe_width;
        probes.lanes[count] = (used & ((1U << probe_width) - 1)) | observer << Probes::observer_shift;
        probes.lanes[count + 1] = used >> probe_width | observer << Probes::observer_shift;
        count += targets > probe_width ? 2 : 1;
    }
    walk.depth = depth;
    probes.count = count;
}

} // namespace
} // namespace sightlane::kernels
