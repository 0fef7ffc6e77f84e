// The tree of segments (2D) or triangles (3D), as src/ builds it and the kernels read it.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/occlusion/rays.hpp"

namespace sightlane::kernels {

/// A node has up to this many children and a leaf this many walls, one in each slot, on every back end.
constexpr std::uint32_t tree_width = 8;
constexpr std::uint32_t all_slots = (1U << tree_width) - 1;

/// No path from the root holds more nodes.
constexpr std::uint32_t max_tree_depth = 20;

/// Each side of a stored box lies further out than the walls in it, by this share of its coordinate and by
/// this distance. tree_boxes.hpp says why.
constexpr float relative_box_margin = 0x1p-21F;
constexpr float absolute_box_margin = 0x1p-98F;

/// The size of a wall or a ray is at least the first, and a wall's is infinite above the second.
/// wall_filter.hpp says why.
constexpr float least_filter_size = 0x1p-30F;
constexpr float most_filter_size = 0x1p60F;

/// The boxes of a node's children.
template <int D>
struct TreeNode {
    float sides[std::size_t{D}][2 * tree_width]; ///< For each axis, the low sides and then the high ones.
};

/// Some children of one node, either all nodes or all leaves. The low byte has a bit for each one's slot. The
/// rest, plus a child's slot and modulo 2^24, is that child's index.
using Siblings = std::uint32_t;

struct TreeLinks {
    Siblings nodes, leaves;
};

template <int D>
struct TreeLeaf {
    float corners[std::size_t{D}][std::size_t{D}][tree_width]; ///< By corner, then by axis.
    /// Of the edges from the first corner, the largest sum of the components' magnitudes.
    float size[tree_width];
};

/// A ray and a wall that floats cannot tell apart.
template <int D>
struct CloseCall {
    float from[std::size_t{D}], to[std::size_t{D}];
    float corners[std::size_t{D}][std::size_t{D}];
};

/// Node 0 is the root.
template <int D>
struct TreeView {
    const TreeNode<D>* nodes;
    const TreeLinks* links; ///< One for each node.
    const TreeLeaf<D>* leaves;
    const std::uint8_t* enabled; ///< For each leaf, a bit for each slot that holds an enabled wall.
    bool (*blocks_exactly)(const CloseCall<D>& call) noexcept;
};

/// The low sides from 0, and the high sides negated from 4, so that joining two boxes is one minimum.
struct WallBox {
    float sides[8];
};

/// A wall, or two in a row that have nearly the same box, as a quad's triangles do. The builder keeps those
/// together, which halves its work for most meshes. The lowest bit is set for two, and the rest is an index.
using Bundle = std::uint32_t;

/// Some walls, as far as the cost of visiting them goes.
struct WallLoad {
    WallBox box;
    std::uint32_t walls;
};

/// Cut k lies after `k * step` of the bundles, and the last cut after all of them. The first of `left` and
/// the last of `right` come in as the walls beyond either end, and the others are filled in.
struct CutSweep {
    const WallBox* boxes; ///< By a bundle's index.
    const Bundle* bundles;
    std::size_t count, step;
    WallLoad *left, *right; ///< The walls on each side of each cut.
};

template <int D>
struct TreeKernels {
    void (*trace)(const TreeView<D>& tree, const RayArrays& rays);
    void (*sweep_cuts)(const CutSweep& sweep);
};

/// Fusing changes which calls are close, and never an answer.
SIGHTLANE_DECLARE_TABLES(ByDimension<TreeKernels>, tree_tables, fused);

} // namespace sightlane::kernels
