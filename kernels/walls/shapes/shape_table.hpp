// Placed shapes and their trees, as src/ builds them and the kernels read them.
#pragma once

#include "kernels/loops/call.hpp"
#include "kernels/walls/cast/hits.hpp"
#include "kernels/walls/tree/tree_table.hpp"

namespace sightlane::kernels {

/// Each shape is tested in a frame of its own. There a round one is a capsule of radius 1 along y, which may
/// have no length, and a box runs from -1 to 1.
enum class ShapeTest : std::uint32_t { round, box, instance };
constexpr std::size_t shape_tests = 3;

/// A shape's index is in the low bits, and its `ShapeTest` above them.
using ShapeTag = std::uint32_t;
constexpr int shape_index_bits = 20;
constexpr ShapeTag shape_index_mask = (1U << shape_index_bits) - 1;
constexpr ShapeTag shape_test_mask = 3U << shape_index_bits;
constexpr ShapeTag smoke_tag = 1U << 30;
constexpr ShapeTag left_out_tag = 1U << 31;

/// A `Shape`, as rows of four for the lanes to load. In its frame it lies within a box with round edges.
struct ShapeKind {
    float unit[3]; ///< The size of the frame's axes.
    float rounding;
    float centre[3];
    float density; ///< One over the sight depth.
    float half[3];
    ShapeTag tag; ///< With the kind's own index.
};

struct PlacedShape {
    float rows[3][4];  ///< A row of the matrix from the world to its frame, and a coordinate of its position.
    float half_length; ///< Of a round shape's axis, in its frame.
    float margin; ///< A round shape's, in its frame. For the others, their largest half size in the world.
    float density;
    std::uint32_t kind;
};

/// Wide enough to hold whatever a rounded test of the shape can hit.
struct ShapeBounds {
    float low[3];
    ShapeTag tag;
    float high[4];
};

/// The call's inputs are the position, the rotation or forward, and the scale. The outputs have `max_lanes`
/// elements to spare.
struct PlaceCall {
    Call placements;
    const ShapeKind* kinds;
    const std::uint32_t* kind; ///< By shape. If it is null, shape i has `first_kind + i * kind_step`.
    std::uint32_t first_kind, kind_step;
    PlacedShape* shapes;
    ShapeBounds* bounds;
};

constexpr std::size_t max_shape_depth = 7;
static_assert(std::size_t{1} << 3 * max_shape_depth >= shape_index_mask && tree_width == 8);

/// It needs no links: the children of node n are 8n to 8n + 7 of the level below. Those of level 0 are the
/// shapes, in the order of `tags`. A lane with no child has a box that is inside out.
template <int D>
struct ShapeTree {
    const TreeNode<D>* levels[max_shape_depth];
    std::uint32_t depth; ///< 0 if it is empty. The last level is the root alone.
    const ShapeTag* tags;
    float low[3], high[3]; ///< Of all the shapes.
    float usual_leaf_size; ///< The longest side of a typical node of level 0. It changes no answer.
    int flat_axis; ///< 1 or 2 if all the shapes together are much thinner than that along y or z; else 0.
};

template <int D>
struct ShapeView {
    ShapeTree<D> solids, smoke;
    const PlacedShape* shapes;
    bool z_is_up;
    /// By kind: the walls of an instance. The two functions take rays in the frame of those walls.
    const void* const* walls;
    void (*block_by_walls)(const void* walls, const Fans& rays) noexcept;
    void (*cast_at_walls)(const void* walls, const TreeCasts& casts, Hit* hits) noexcept;
};

/// The last three are those of `BuiltIn`.
template <int D>
struct ShapeKernels {
    void (*place)(const PlaceCall& call);
    void (*block)(const ShapeView<D>& view, const Fans& fans, const Bodies* bodies);
    void (*fade)(const ShapeView<D>& view, const Fans& fans, float* clarity);
    void (*cast)(const ShapeView<D>& view, const Fans& rays, Hits& hits);
};

SIGHTLANE_DECLARE_TABLES(ByDimension<ShapeKernels>, shape_tables, exact);

} // namespace sightlane::kernels
