#include "src/search/target_tree.hpp"

#include "src/scene/pair_list.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::search {
namespace {

using kernels::Interval;
using kernels::TargetNode;

/// The root's first splits separate the layers, into eight classes at most: more would leave an observer that
/// wants them all too many trees to search.
constexpr int most_layer_splits = 3;

/// Halving a box can peel off one target at a time, for hundreds of splits. From this depth on it is halved
/// by the count of floats in it, which ends within 32 splits an axis.
constexpr std::uint32_t suspicious_depth = 10;

/// The targets under a child of a node: a stretch of the columns.
struct Subtree {
    std::uint32_t first, count;
    Interval bounds[3];
    int layer_splits;
    bool one_layer; ///< Its targets' layers are known to be all alike.
};

/// The float midway between two by count; below the higher.
float middle_float(Interval bounds) {
    const auto rank = [](float x) {
        const std::int64_t magnitude = std::bit_cast<std::uint32_t>(x) & 0x7fffffffU;
        return x < 0.0F ? -magnitude : magnitude;
    };
    const std::int64_t middle = (rank(bounds.low) + rank(bounds.high)) >> 1;
    return middle < 0 ? -std::bit_cast<float>(static_cast<std::uint32_t>(-middle))
                      : std::bit_cast<float>(static_cast<std::uint32_t>(middle));
}

/// The layers that some observers want and others do not.
std::uint32_t disputed_layers(const Request& request) {
    std::uint32_t some = 0;
    std::uint32_t all = ~0U;
    for (std::size_t i = 0; i < (request.sees_layers.single ? 0 : request.observer_count); ++i) {
        some |= request.sees_layers.arrays[0][i];
        all &= request.sees_layers.arrays[0][i];
    }
    return some & ~all;
}

class NodeBuilder {
public:
    /// The targets' arrays are the tree's own, which it may reorder.
    NodeBuilder(const Request& request, const kernels::SortedTargets& targets, std::uint32_t* const* spare)
        : request_(request), targets_(targets), spare_(spare),
          disputed_(targets.layers != nullptr ? disputed_layers(request) : 0) {}

    [[nodiscard]] Subtree make_subtree(std::uint32_t first, std::uint32_t count, int layer_splits,
                                       bool one_layer) const {
        Subtree result{first, count, {}, layer_splits, one_layer};
        for (int c = 0; c < request_.dimension; ++c)
            result.bounds[c] = request_.kernels->bounds(targets_.position[c] + first, count);
        // Ties go to the lower index, and alike targets lie in that order. One more may be the observer
        // itself.
        if (request_.nearest != 0 && count > request_.nearest + 1 && are_alike(result))
            result.count = request_.nearest + 1;
        return result;
    }

    /// Splits the largest child until the node is full. A child that is no leaf is left with its first slot.
    void fill(const Subtree& whole, std::uint32_t depth, TargetNode& node) const {
        Subtree children[TargetNode::width] = {whole};
        Subtree* end = children + 1;
        for (; end != children + TargetNode::width; ++end) {
            Subtree* const largest = std::max_element(
                children, end, [](const Subtree& a, const Subtree& b) { return a.count < b.count; });
            if (largest->count <= TargetNode::leaf_size)
                break;
            Subtree parent = *largest;
            if (!parent.one_layer && (depth == 0 || end == children + 1)) {
                const Layers layers = layers_of(parent);
                parent.one_layer = layers.some == layers.all;
            }
            std::uint32_t first = parent.layer_splits < most_layer_splits ? split_by_layers(parent) : 0;
            const int layer_splits = first != 0 ? parent.layer_splits + 1 : most_layer_splits;
            if (first == 0)
                first = split_in_space(parent, depth);
            assert(first != 0 && first < parent.count);
            std::copy_backward(largest + 1, end, end + 1);
            largest[0] = make_subtree(parent.first, first, layer_splits, parent.one_layer);
            largest[1] =
                make_subtree(parent.first + first, parent.count - first, layer_splits, parent.one_layer);
        }
        node = {};
        for (std::size_t i = 0; children + i != end; ++i)
            describe(children[i], node, i);
        node.on_one_point =
            is_one_point(whole) && std::is_sorted(node.lowest_index, node.lowest_index + (end - children));
    }

private:
    static bool is_one_point(const Subtree& subtree) {
        return std::all_of(subtree.bounds, subtree.bounds + 3,
                           [](Interval bounds) { return bounds.low == bounds.high; });
    }

    /// Whether only their indices tell a subtree's targets apart. An engine's occluder is given those.
    [[nodiscard]] bool are_alike(const Subtree& subtree) const {
        if (!is_one_point(subtree) || !request_.occluders.empty())
            return false;
        const Interval radii = targets_.radius != nullptr
                                   ? request_.kernels->bounds(targets_.radius + subtree.first, subtree.count)
                                   : Interval{};
        const Layers layers = subtree.one_layer ? Layers{0, 0} : layers_of(subtree);
        return radii.low == radii.high && layers.some == layers.all;
    }

    void describe(const Subtree& child, TargetNode& node, std::size_t i) const {
        for (int c = 0; c < request_.dimension; ++c) {
            node.low[c][i] = child.bounds[c].low;
            node.high[c][i] = child.bounds[c].high;
        }
        if (targets_.radius != nullptr)
            node.radius[i] = request_.kernels->bounds(targets_.radius + child.first, child.count).high;
        node.layers[i] = targets_.layers != nullptr ? layers_of(child).some : ~0U;
        std::uint32_t lowest = no_index;
        for (const std::uint32_t index : std::span(targets_.index + child.first, child.count))
            lowest = std::min(lowest, index);
        node.lowest_index[i] = lowest;
        node.first[i] = child.first;
        node.count[i] = child.count;
    }

    struct Layers {
        std::uint32_t some = 0, all = ~0U;
    };

    [[nodiscard]] Layers layers_of(const Subtree& subtree) const {
        Layers result;
        for (const std::uint32_t layers : std::span(targets_.layers + subtree.first, subtree.count)) {
            result.some |= layers;
            result.all &= layers;
        }
        return result;
    }

    /// Both return how many go first; this one 0 if there is nothing to separate.
    [[nodiscard]] std::uint32_t split_by_layers(const Subtree& subtree) const {
        if (disputed_ == 0 || subtree.one_layer)
            return 0;
        const Layers layers = layers_of(subtree);
        // Half of the bits that differ, so that eight teams take three splits; or fewer, if all have one of
        // those.
        for (std::uint32_t bits = layers.some & ~layers.all & disputed_; bits != 0;) {
            for (int dropped = std::popcount(bits) / 2; dropped > 0; --dropped)
                bits &= bits - 1;
            if (const std::uint32_t first = partition(subtree, targets_.layers, 0, bits);
                first != subtree.count)
                return first;
        }
        return 0;
    }

    [[nodiscard]] std::uint32_t split_in_space(const Subtree& subtree, std::uint32_t depth) const {
        const auto length = [&](int c) { return double{subtree.bounds[c].high} - subtree.bounds[c].low; };
        int axis = 0;
        for (int c = 1; c < request_.dimension; ++c)
            axis = length(c) > length(axis) ? c : axis;
        if (length(axis) == 0)
            return subtree.count / 2;
        const Interval bounds = subtree.bounds[axis];
        const float middle = depth < suspicious_depth ? static_cast<float>(bounds.low + length(axis) / 2)
                                                      : middle_float(bounds);
        // It may round up to the end, or be a subnormal that flush-to-zero takes for the end.
        return partition(subtree, targets_.position[axis], middle < bounds.high ? middle : bounds.low, 0);
    }

    template <class T>
    std::uint32_t partition(const Subtree& subtree, const T* key, float limit, std::uint32_t bits) const {
        void* columns[kernels::most_tree_columns];
        std::size_t count = 0;
        const auto add = [&]<class U>(const U* column) {
            if (column != nullptr)
                columns[count++] = const_cast<U*>(column + subtree.first);
        };
        for (const float* column :
             {targets_.position[0], targets_.position[1], targets_.position[2], targets_.radius})
            add(column);
        add(targets_.index);
        add(subtree.one_layer ? nullptr : targets_.layers);
        return request_.tree_kernels->partition[count - kernels::fewest_tree_columns](
            columns, spare_, subtree.count, {key + subtree.first, limit, bits});
    }

    const Request& request_;
    const kernels::SortedTargets& targets_;
    std::uint32_t* const* spare_;
    std::uint32_t disputed_;
};

} // namespace

bool TargetTree::build(const Request& request, const Index& index) noexcept {
    const std::uint32_t count = index.seeable_count();
    const kernels::SortedTargets& sorted = index.targets();
    const std::size_t pitch_bytes = column_pitch_bytes(request.target_count);
    const std::size_t columns = static_cast<std::size_t>(request.dimension) + 1 +
                                (sorted.layers != nullptr ? 1 : 0) + (sorted.radius != nullptr ? 1 : 0);
    if (!columns_.reserve(scene::size_or_most(std::uint64_t{2} * columns * pitch_bytes)) ||
        !nodes_.reserve(request.target_count / 64 + 8))
        return false;
    std::byte* next = columns_.data();
    const auto copy = [&]<class T>(const T* from) -> const T* {
        if (from == nullptr)
            return nullptr;
        std::memcpy(next, from, count * sizeof(T));
        std::memset(next + count * sizeof(T), 0, kernels::max_lanes * sizeof(T));
        return reinterpret_cast<const T*>(std::exchange(next, next + pitch_bytes));
    };
    targets_ = {{copy(sorted.position[0]), copy(sorted.position[1]),
                 request.dimension == 3 ? copy(sorted.position[2]) : nullptr},
                copy(sorted.index),
                copy(sorted.layers),
                copy(sorted.radius)};

    std::uint32_t* spare[kernels::most_tree_columns] = {};
    for (std::size_t c = 0; c < columns; ++c)
        spare[c] = reinterpret_cast<std::uint32_t*>(next + c * pitch_bytes);

    // Level by level, with the nodes as the queue.
    const NodeBuilder builder(request, targets_, spare);
    builder.fill(builder.make_subtree(0, count, 0, sorted.layers == nullptr), 0, nodes_[0]);
    std::uint32_t node_count = 1;
    depth_ = 0;
    for (std::uint32_t parent = 0, level_end = 0; parent < node_count; ++parent) {
        if (parent == level_end) {
            level_end = node_count;
            ++depth_;
        }
        for (std::size_t i = 0; i < TargetNode::width; ++i) {
            if (nodes_[parent].count[i] <= TargetNode::leaf_size)
                continue;
            if (node_count == nodes_.capacity() && !nodes_.grow(2 * std::size_t{node_count}, node_count))
                return false;
            TargetNode& node = nodes_[parent];
            Subtree child{std::exchange(node.first[i], node_count),
                          node.count[i],
                          {},
                          most_layer_splits,
                          sorted.layers == nullptr};
            for (int c = 0; c < 3; ++c)
                child.bounds[c] = {node.low[c][i], node.high[c][i]};
            builder.fill(child, depth_, nodes_[node_count++]);
        }
    }
    return true;
}

} // namespace sightlane::search
