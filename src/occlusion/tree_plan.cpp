#include "src/occlusion/tree_plan.hpp"

namespace sightlane::occlusion {
namespace {

using kernels::tree_width;

/// From this depth on, parts are halved, so each level divides their size by eight. Eight levels take the
/// most bundles that there can be, 2^24, down to the four that always fit a leaf.
constexpr std::uint32_t first_even_depth = kernels::max_tree_depth - 8;

bool fits_leaf(const Part& part) { return part.load.walls <= tree_width; }

float box_margin(float side) {
    return magnitude_of(side) * kernels::relative_box_margin + kernels::absolute_box_margin;
}

template <int D>
void set_box(kernels::TreeNode<D>& node, std::uint32_t slot, const WallBox& box) {
    for (int axis = 0; axis < D; ++axis) {
        node.sides[axis][slot] = low_side(box, axis) - box_margin(low_side(box, axis));
        node.sides[axis][tree_width + slot] = high_side(box, axis) + box_margin(high_side(box, axis));
    }
}

/// The children in the slots from `begin` to `end`, the first of which has the index `first`.
kernels::Siblings siblings(std::uint32_t first, std::uint32_t begin, std::uint32_t end) {
    return (first - begin) << tree_width | ((1U << end) - (1U << begin));
}

/// Nodes come before leaves, and then the larger first: it is the next to be split, and the likelier to block
/// a ray, which visits the slots in order. A part of only two or three leaves counts for more, since
/// splitting it saves a whole node.
template <int D>
double rank_of(const Part& part, bool evenly) {
    const double exposure = exposure_of<D>(part.load.box);
    if (fits_leaf(part))
        return -1 / (exposure + 0x1p-400);
    if (evenly)
        return part.end - part.begin;
    return exposure * (part.load.walls <= 2 * tree_width ? 3 : part.load.walls <= 3 * tree_width ? 1.5 : 1);
}

} // namespace

template <int D>
bool TreePlan<D>::make(const Walls<D>& walls) noexcept {
    Part whole;
    if (!splitter_.start(walls, whole) || !nodes_.grow(ample_nodes(walls.count)) ||
        !links_.grow(ample_nodes(walls.count)) || !leaves_.grow(ample_leaves(walls.count)))
        return false;
    node_count_ = 1;
    leaf_count_ = 0;
    return fill_node(0, whole, 0);
}

/// Splits the largest child until the slots are full, and returns how many children there are.
template <int D>
std::uint32_t TreePlan<D>::divide(const Part& part, std::uint32_t depth, Part* children) noexcept {
    const bool evenly = depth >= first_even_depth;
    double ranks[tree_width];
    const auto insert = [&](std::uint32_t count, const Part& child) {
        const double rank = rank_of<D>(child, evenly);
        std::uint32_t slot = count;
        for (; slot > 0 && rank > ranks[slot - 1]; --slot) {
            children[slot] = children[slot - 1];
            ranks[slot] = ranks[slot - 1];
        }
        children[slot] = child;
        ranks[slot] = rank;
    };
    insert(0, part);
    std::uint32_t count = 1;
    for (; count < tree_width && !fits_leaf(children[0]); ++count) {
        Part left = children[0];
        const Part right = splitter_.split(left, evenly);
        for (std::uint32_t slot = 1; slot < count; ++slot) {
            children[slot - 1] = children[slot];
            ranks[slot - 1] = ranks[slot];
        }
        insert(count - 1, left);
        insert(count, right);
    }
    return count;
}

/// Recurses at most `max_tree_depth` deep.
template <int D>
bool TreePlan<D>::fill_node(std::uint32_t node, const Part& part, std::uint32_t depth) noexcept {
    assert(depth < kernels::max_tree_depth);
    Part children[tree_width];
    const std::uint32_t count = divide(part, depth, children);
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
    for (std::uint32_t slot = 0; slot < count; ++slot)
        set_box(nodes_[node], slot, children[slot].load.box);
    for (std::uint32_t slot = inner; slot < count; ++slot)
        leaves_[leaf_count_++] = {children[slot].begin, children[slot].end};

    for (std::uint32_t slot = 0; slot < inner; ++slot)
        if (!fill_node(first_node + slot, children[slot], depth + 1))
            return false;
    return true;
}

template class TreePlan<2>;
template class TreePlan<3>;

} // namespace sightlane::occlusion
