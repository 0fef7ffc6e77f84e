// Walks the tree of targets with a node's children in the lanes. A child is passed over
// only when a comparison is true, so an overflow or a NaN costs time and never a target.
#pragma once

#include "kernels/math/clamps.hpp"
#include "kernels/math/words.hpp"
#include "kernels/search/fields.hpp"
#include "kernels/search/target_tree_table.hpp"

namespace sightlane::kernels {
namespace {

/// Keys are at least this, far above where squares underflow. It counts as 0.
constexpr float least_reach = 0x1p-50F, least_key = least_reach * least_reach;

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

/// Whether the spheres centred in a box all lie above the band, or all below it. This is `touches_band` at
/// the box's least height and its greatest level distance, which are exact if `up` is an axis.
SIGHTLANE_INLINE Bool outside_band(const Band& band, Vec<3> centre, Vec<3> half, Float radius) {
    Vec<3> tilt = each<3>([&](int c) { return abs(band.up[c]); });
    Vec<3> off_axis = cross(band.up, centre);
    const Float height = abs(dot(band.up, centre)) - dot(tilt, half);
    const Float level = norm(each<3>([&](int c) {
        const int a = (c + 1) % 3, b = (c + 2) % 3;
        return abs(off_axis[c]) + tilt[a] * half[b] + tilt[b] * half[a];
    }));
    // Both this and the exact test err by a few roundings of the farthest point's distance.
    const Float farthest = norm(centre) + norm(half);
    const Float clearance = height * band.border[0] - level * band.border[1];
    return (clearance > radius + farthest * 0x1p-16F + band.slack) & !is_extreme(square(farthest));
}

/// Returns how many children are not hidden.
template <int D>
SIGHTLANE_INLINE std::uint32_t open_node(const TargetNode& node, const ObserverBlock& block,
                                         std::size_t observer, float* keys) {
    Vec<D> eye = broadcast_observer<D>(block.eye, observer);
    const bool all_round = block.cone[0][observer] < -1.0F;
    std::uint32_t hidden_bits = 0;
    for (std::uint32_t i = 0; i < TargetNode::width; i += lane_count) {
        Vec<D> low = each<D>([&](int c) { return load(node.low[c] + i); }) - eye;
        Vec<D> high = each<D>([&](int c) { return load(node.high[c] + i); }) - eye;
        Vec<D> gap = each<D>([&](int c) { return max(max(low[c], -high[c]), 0.0F); });
        const Float widest_gap = fold<D>(gap[0], [&](Float most, int c) { return max(most, gap[c]); });
        // The factor covers the roundings, and the place that goes in the lowest bits.
        const Float squared = clamp(dot(gap, gap) * (1 - 0x1p-16F), least_key, 0x1p126F);
        // The least radius covers what underflows, and is no smaller because subnormal products are slow.
        const Float radius = load(node.radius + i) * (1 + reach_slack) + 0x1p-110F;
        const auto beyond = [&](Float reach) {
            return (widest_gap > reach + radius) | (squared > square(max(reach + radius, least_reach)));
        };
        Bool hidden = equal(load(node.layers + i) & block.sees_layers[observer], 0U) |
                      beyond(block.cone[1][observer] * (1 + reach_slack));
        Vec<D> half = high * 0.5F - low * 0.5F;
        const Bool needs_angle = beyond(block.reach_round[observer]);
        if (!all_round && any(!hidden & needs_angle))
            hidden = hidden | (needs_angle &
                               outside_angle(block, observer, low + half, sqrt(dot(half, half)) + radius));
        if constexpr (D == 3) {
            if (block.shaped && block.vertical_fov_degrees[observer] < 180.0F) {
                View<3> view = broadcast_view<View<3>>(block, observer);
                hidden = hidden | (beyond(view.near_radius * (1 + reach_slack)) &
                                   outside_band(view.band, low + half, half, radius));
            }
        }
        store(keys + i, select(hidden, infinity,
                               as_float((as_bits(squared) & ~TreeWalk::place_bits) | (lane_indices() + i))));
        hidden_bits |= to_bits(hidden) << i;
    }
    return TargetNode::width - static_cast<std::uint32_t>(count_word_bits(hidden_bits));
}

SIGHTLANE_INLINE float next_key(const TreeWalk::Level& level) {
    const auto unvisited = [&](std::uint32_t i) {
        const Float keys = load(level.keys + i);
        return select(keys > level.last_key, keys, infinity);
    };
    Float least = unvisited(0);
    for (std::uint32_t i = lane_count; i < TargetNode::width; i += lane_count)
        least = min(unvisited(i), least);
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

/// An observer's state within one call.
struct Walker {
    TreeWalk::Level* levels;
    std::uint32_t depth;
    std::uint32_t next_probe, end_probe;
    /// A child with a key above the first is beyond the cutoff, and one below the second is not.
    float last_key, first_close_key;
};

/// All the observers take a step in turn, and each step only sorts them into lists. So no branch depends on
/// the scene, and one's wait for its next child overlaps the others' work.
template <int D>
SIGHTLANE_LOOP std::uint64_t walk_tree(const TargetNode* nodes, const ObserverBlock& block,
                                       std::uint64_t observers, std::uint32_t wanted, HiddenChildTest hidden,
                                       TreeWalk* walks, Probes& probes, std::uint32_t* probe_ends) {
    Walker walkers[block_size];
    std::uint32_t stepping[block_size + 1], opening[block_size + 1], opened_node[block_size + 1];
    std::size_t steps = 0;
    std::size_t openings = 0;
    for (std::uint64_t rest = observers; rest != 0; rest &= rest - 1) {
        const std::uint32_t observer = lowest_word_bit(rest);
        const TreeWalk& walk = walks[observer];
        // Finite, so that it also tells when all of a node's children are hidden.
        const double cutoff = walk.cutoff.squared_distance < 0x1p127 ? walk.cutoff.squared_distance : 0x1p127;
        const auto first_probe = static_cast<std::uint32_t>(steps) * (wanted + 1);
        walkers[observer] = {walk.levels,
                             walk.depth,
                             first_probe,
                             first_probe + wanted,
                             static_cast<float>(cutoff * (1 + 0x1p-20) + 2.0 * least_key),
                             static_cast<float>(cutoff * (1 - 0x1p-14))};
        stepping[steps++] = opening[openings] = observer;
        opened_node[openings] = 0;
        openings += walk.depth == 0 ? 1 : 0;
    }

    while (steps != 0) {
        for (std::size_t i = 0; i < openings; ++i) {
            Walker& walker = walkers[opening[i]];
            TreeWalk::Level& level = walker.levels[walker.depth++];
            level.node = opened_node[i];
            level.last_key = 0.0F;
            level.left = open_node<D>(nodes[level.node], block, opening[i], level.keys);
        }
        openings = 0;
        TreeWalk::Level* at_level[block_size];
        for (std::size_t i = 0; i < steps; ++i) {
            at_level[i] = walkers[stepping[i]].levels + (walkers[stepping[i]].depth - 1);
            at_level[i]->last_key = next_key(*at_level[i]);
        }
        std::size_t going_on = 0;
        for (std::size_t i = 0; i < steps; ++i) {
            const std::uint32_t observer = stepping[i];
            Walker& walker = walkers[observer];
            TreeWalk::Level& level = *at_level[i];
            const TargetNode& node = nodes[level.node];
            const float key = level.last_key;
            const std::uint32_t child = __builtin_bit_cast(std::uint32_t, key) & TreeWalk::place_bits;
            std::uint32_t within = key <= walker.last_key ? 1 : 0;
            std::uint32_t targets = node.count[child] & (0 - within);
            if ((within & (key >= walker.first_close_key ? 1 : 0)) != 0 &&
                is_cut_off<D>(node, child, block, observer, walks[observer].cutoff)) [[unlikely]] {
                targets = 0;
                within = node.on_one_point ? 0 : 1;
            }
            if ((hidden.observers >> observer & 1) != 0 && targets != 0 &&
                hidden.hides(hidden.walls, node, child, block, observer)) [[unlikely]]
                targets = 0;
            // A level goes with its last child, so that a walk is over as soon as it has nothing left.
            walker.depth -= 1 - (within & (--level.left != 0 ? 1 : 0));

            const std::uint32_t inner = targets > TargetNode::leaf_size ? 1 : 0;
            opening[openings] = observer;
            opened_node[openings] = node.first[child];
            openings += inner;

            targets &= inner - 1;
            const auto used = static_cast<std::uint32_t>((std::uint64_t{1} << targets) - 1);
            const std::size_t at = walker.next_probe;
            probes.slots[at] = node.first[child];
            probes.slots[at + 1] = node.first[child] + probe_width;
            probes.lanes[at] = (used & ((1U << probe_width) - 1)) | observer << Probes::observer_shift;
            probes.lanes[at + 1] = used >> probe_width | observer << Probes::observer_shift;
            walker.next_probe += (targets + probe_width - 1) / probe_width;

            stepping[going_on] = observer;
            going_on +=
                ((walker.depth | inner) != 0 ? 1U : 0U) & (walker.next_probe < walker.end_probe ? 1U : 0U);
        }
        steps = going_on;
    }

    // Each had a stretch of the queue to itself. Close the gaps.
    std::uint32_t count = 0;
    std::uint64_t over = 0;
    for (; observers != 0; observers &= observers - 1) {
        const std::uint32_t observer = lowest_word_bit(observers);
        const Walker& walker = walkers[observer];
        for (std::uint32_t probe = walker.end_probe - wanted; probe < walker.next_probe; ++probe, ++count) {
            probes.slots[count] = probes.slots[probe];
            probes.lanes[count] = probes.lanes[probe];
        }
        probe_ends[observer] = count;
        walks[observer].depth = walker.depth;
        over |= std::uint64_t{walker.depth == 0} << observer;
    }
    probes.count = count;
    return over;
}

} // namespace
} // namespace sightlane::kernels
