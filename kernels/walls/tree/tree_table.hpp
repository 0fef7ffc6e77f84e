// The bounding volume hierarchy of segments (2D) or triangles (3D), as src/ builds it and the kernels read
// it.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/walls/cast/hits.hpp"

namespace sightlane::kernels {

/// A node has up to this many children and a leaf this many walls, one in each lane, on every back end.
constexpr std::uint32_t tree_width = 8;
constexpr std::uint32_t all_children = (1U << tree_width) - 1;

/// No path from the root holds more nodes.
constexpr std::uint32_t max_tree_depth = 20;

/// Each side of a stored box lies further out than the walls in it, by this share of its coordinate and by
/// this distance. box_screen.hpp says why.
constexpr float relative_box_margin = 0x1p-21F;
constexpr float absolute_box_margin = 0x1p-98F;

/// The size of a wall or a ray is at least the first, and a wall's is infinite above the second.
/// crossing_screen.hpp says why.
constexpr float least_screen_size = 0x1p-30F;
constexpr float most_screen_size = 0x1p60F;

/// The boxes of a node's children.
template <int D>
struct TreeNode {
    float low[std::size_t{D}][tree_width], high[std::size_t{D}][tree_width];
};

/// Some children of one node, either all nodes or all leaves. The low byte has a bit for each one's lane. The
/// rest, plus a child's lane and modulo 2^24, is that child's index.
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

/// Node 0 is the root. Each point of a wall is in the box of some leaf that holds the wall.
template <int D>
struct TreeView {
    const TreeNode<D>* nodes;
    const TreeLinks* links; ///< One for each node.
    const TreeLeaf<D>* leaves;
    const std::uint8_t* enabled; ///< For each leaf, a bit for each lane that holds an enabled wall.
    const std::uint32_t* walls;  ///< For each lane of each leaf, the index of its wall.
    std::uint32_t leaf_count;
    float usual_leaf_size; ///< The sum of the extents of a typical leaf's box. It changes no answer.
    bool z_is_up;          ///< Otherwise y is. 2D ignores it.
    bool raises_ends;      ///< False for rays that have been raised already.
    bool (*blocks_exactly)(const CloseCall<D>& call) noexcept;
    float (*fraction_to)(const CloseCall<D>& call, bool surely_crosses) noexcept;
};

/// A cast has its two raised ends. In 3D it also has the top and the bottom of an upright line through its
/// far end, within which that end lies on a triangle.
template <int D>
constexpr std::size_t cast_points = D == 2 ? 2 : 4;

template <int D>
using CastPoints = float[cast_points<D>][std::size_t{D}][max_casts];

/// In the frame of a tilted instance, rounding can put the next step's start beside that line. So such a cast
/// also goes round a small level triangle about its far end. Open lines could pass a corner on its outside.
template <int D>
constexpr std::size_t tilted_cast_points = D == 2 ? 2 : 8;

struct TreeCasts {
    std::size_t count;
    const std::uint64_t* wanted;
    const float* points[tilted_cast_points<3>][3];
    std::uint64_t tilted = 0; ///< Which casts have all those points. With any, there are at most 64.
};

/// The low sides from 0, and the high sides negated from 4, so that joining two boxes is one minimum.
struct WallBox {
    float sides[8];
};

/// Some walls, as far as the surface area heuristic is concerned.
struct WallBin {
    WallBox box;
    std::uint32_t walls;
};

/// The index of a box, above a bit that is set if it stands for two walls. See tree_references.hpp.
using Reference = std::uint32_t;

/// Cut k lies after `k * step` of the references, and the last cut after all of them. The first of `left` and
/// the last of `right` come in as the walls beyond either end, and the others are filled in.
struct CutSweep {
    const WallBox* boxes;
    const Reference* references;
    std::size_t count, step;
    WallBin *left, *right; ///< The walls on each side of each cut.
};

template <int D>
struct TreeKernels {
    void (*block)(const TreeView<D>& tree, const Fans& fans);
    /// For lone rays. `level_size` is the longest side of the level's box.
    void (*find_cast_points)(const TreeView<D>& tree, const Fans& rays, float level_size,
                             CastPoints<D>& points);
    /// Each hit comes in with the fraction to beat or to tie. It gets `no_element`, or a fraction and the
    /// wall's place in the leaves. `struck` gets a bit for each of the latter.
    void (*cast)(const TreeView<D>& tree, const TreeCasts& casts, Hit* hits, std::uint64_t* struck);
    void (*sweep_cuts)(const CutSweep& sweep);
};

/// Fusing changes which calls are close, and never an answer.
SIGHTLANE_DECLARE_TABLES(ByDimension<TreeKernels>, tree_tables, fused);

} // namespace sightlane::kernels
