#include "src/walls/tree/tree_plan.hpp"

#include "kernels/math/scalars.hpp"

namespace sightlane::walls {
namespace {

using kernels::tree_width;

/// From this depth on, clusters are halved, so each level divides their size by eight. Eight levels take the
/// most references that there can be, 2^24, down to the four that always fit a leaf.
constexpr std::uint32_t first_even_depth = kernels::max_tree_depth - 8;

bool fits_leaf(const Cluster& cluster) { return cluster.bin.walls <= tree_width; }

float box_margin(float side) {
    return magnitude_of(side) * kernels::relative_box_margin + kernels::absolute_box_margin;
}

template <int D>
void set_box(kernels::TreeNode<D>& node, std::uint32_t lane, const WallBox& box) {
    for (int axis = 0; axis < D; ++axis) {
        node.low[axis][lane] = low_side(box, axis) - box_margin(low_side(box, axis));
        node.high[axis][lane] = high_side(box, axis) + box_margin(high_side(box, axis));
    }
}

/// The children in the lanes from `begin` to `end`, the first of which has the index `first`.
kernels::Siblings siblings(std::uint32_t first, std::uint32_t begin, std::uint32_t end) {
    return (first - begin) << tree_width | ((1U << end) - (1U << begin));
}

/// The child with the highest is split next, and none below 0 is. A cluster of only two or three leaves
/// counts for more, since splitting it saves a whole node.
template <int D>
double split_priority(const Cluster& cluster, bool evenly) {
    if (fits_leaf(cluster))
        return -1;
    if (evenly)
        return cluster.end - cluster.begin;
    const std::uint32_t walls = cluster.bin.walls;
    return half_surface<D>(cluster.bin.box) * (walls <= 2 * tree_width   ? 3
                                               : walls <= 3 * tree_width ? 1.5
                                                                         : 1);
}

/// Nodes take the lanes before leaves. A ray visits the lanes in order and stops at the first wall, so of
/// each kind the densest goes first: a ray that touches it is the likeliest to be blocked there.
template <int D>
double visit_priority(const Cluster& cluster) {
    const double surface = half_surface<D>(cluster.bin.box) + 0x1p-400;
    const double density = cluster.bin.walls / (surface * surface);
    return fits_leaf(cluster) ? -1 / density : density;
}

} // namespace

template <int D>
bool TreePlan<D>::make(const Walls<D>& walls) noexcept {
    Cluster whole;
    if (!splitter_.start(walls, whole) || !nodes_.grow(ample_nodes(room())) ||
        !links_.grow(ample_nodes(room())) || !leaves_.grow(ample_leaves(room())))
        return false;
    node_count_ = 1;
    leaf_count_ = 0;
    leaf_size_bits_ = 0;
    return fill_node(0, whole, 0);
}

/// Splits the largest child until the node is full, and returns how many children there are, in their order.
template <int D>
std::uint32_t TreePlan<D>::divide(const Cluster& cluster, std::uint32_t depth, Cluster* children) noexcept {
    const bool evenly = depth >= first_even_depth;
    Cluster unsorted[tree_width];
    unsorted[0] = cluster;
    double priorities[tree_width] = {split_priority<D>(cluster, evenly)};
    std::uint32_t count = 1;
    for (; count < tree_width; ++count) {
        std::uint32_t next = 0;
        for (std::uint32_t i = 1; i < count; ++i)
            next = priorities[i] > priorities[next] ? i : next;
        if (priorities[next] < 0)
            break;
        unsorted[count] = splitter_.split(unsorted[next], evenly);
        for (const std::uint32_t i : {next, count})
            priorities[i] = split_priority<D>(unsorted[i], evenly);
    }

    for (std::uint32_t i = 0; i < count; ++i)
        priorities[i] = visit_priority<D>(unsorted[i]);
    for (std::uint32_t i = 0; i < count; ++i) {
        std::uint32_t ahead = 0;
        for (std::uint32_t other = 0; other < count; ++other)
            ahead += (other < i ? priorities[other] >= priorities[i] : priorities[other] > priorities[i])
                         ? 1U
                         : 0U;
        children[ahead] = unsorted[i];
    }
    return count;
}

/// Recurses at most `max_tree_depth` deep.
template <int D>
bool TreePlan<D>::fill_node(std::uint32_t node, const Cluster& cluster, std::uint32_t depth) noexcept {
    assert(depth < kernels::max_tree_depth);
    Cluster children[tree_width];
    const std::uint32_t count = divide(cluster, depth, children);
    std::uint32_t inner = 0;
    while (inner < count && !fits_leaf(children[inner]))
        ++inner;

    const std::uint32_t first_node = node_count_;
    if (!nodes_.reserve(first_node + inner, first_node) || !links_.reserve(first_node + inner, first_node) ||
        !leaves_.reserve(leaf_count_ + count - inner, leaf_count_))
        return false;
    node_count_ += inner;
    links_[node] = {siblings(first_node, 0, inner), siblings(leaf_count_, inner, count)};
    nodes_[node] = {};
    for (std::uint32_t lane = 0; lane < count; ++lane)
        set_box(nodes_[node], lane, children[lane].bin.box);
    for (std::uint32_t lane = inner; lane < count; ++lane) {
        assert(fits_leaf(children[lane]));
        leaves_[leaf_count_++] = {children[lane].begin, children[lane].end};
        const double size = kernels::lesser(extent_sum<D>(children[lane].bin.box), 0x1p100);
        leaf_size_bits_ += __builtin_bit_cast(std::uint32_t, magnitude_of(static_cast<float>(size)));
    }

    for (std::uint32_t lane = 0; lane < inner; ++lane)
        if (!fill_node(first_node + lane, children[lane], depth + 1))
            return false;
    return true;
}

template class TreePlan<2>;
template class TreePlan<3>;

} // namespace sightlane::walls
