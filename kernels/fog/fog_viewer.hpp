// A viewer on the grid, and what its cone makes of one quadrant. All lengths are in tiles.
#pragma once

#include "kernels/fog/fog_table.hpp"
#include "kernels/formulas/vision.hpp"
#include "kernels/math/scalars.hpp"
#include "kernels/walls/ground_rays.hpp"
#include "kernels/walls/tiles/tile_ends.hpp"

#include <math.h>

namespace sightlane::kernels {
namespace {

SIGHTLANE_NOINLINE Tile tile_on_face(const TileMap& map, float x, float y) {
    return tile_of_place(map.frame, x, y, SolidTiles{map});
}

/// Puts the viewers of a call on the grid.
class ViewerReader {
public:
    SIGHTLANE_INLINE ViewerReader(const TileMap& map, const Call& call)
        : map_(map), frame_(map.frame), call_(call) {
        for (unsigned input = 0; input < 3; ++input)
            index_masks_[input] = (call.singles >> input & 1) != 0 ? 0 : ~std::size_t{0};
    }

    /// False if viewer `i` sees nothing at all. Its cone is as it was given, and its area is not set.
    SIGHTLANE_INLINE bool read(std::size_t i, FogViewer& viewer) const {
        if (call_.where != nullptr && (call_.where[i / 64] >> i % 64 & 1) == 0)
            return false;
        const auto input = [&](int index, int c) { return call_.inputs[index][c][i & index_masks_[index]]; };
        const float x = place_of(frame_, 0, input(0, 0)), y = place_of(frame_, 1, input(0, 1));
        if (!(x >= 0.0F && x < static_cast<float>(frame_.size[0]) && y >= 0.0F &&
              y < static_cast<float>(frame_.size[1]) && ::fabsf(input(1, 0)) < infinity &&
              ::fabsf(input(1, 1)) < infinity))
            return false;
        // In steps of `face_depth`, a place on a grid line is in one of the three steps around it.
        static_assert(face_depth * 512 == 1);
        const int steps[] = {static_cast<int>(x * 512), static_cast<int>(y * 512)};
        Tile tile{steps[0] >> 9, steps[1] >> 9};
        if (SIGHTLANE_RARELY(((steps[0] + 1) & 511) < 3 || ((steps[1] + 1) & 511) < 3)) {
            tile = tile_on_face(map_, x, y);
            if (!is_on_grid(frame_, tile))
                return false;
        }
        const bool all_round = input(2, 0) < -1.0F;
        viewer = {.column = tile.x,
                  .row = tile.y,
                  .forward = {all_round ? 0.0F : input(1, 0), all_round ? 0.0F : input(1, 1)},
                  .k = input(2, 0),
                  .range = input(2, 1),
                  .near_radius = input(2, 2),
                  .area = {}};
        return viewer.range >= 0.0F;
    }

private:
    const TileMap& map_;
    GroundFrame frame_;
    const Call& call_;
    std::size_t index_masks_[3] = {}; ///< 0 for an input that is one value.
};

/// Whether a quadrant runs towards lower columns, and towards lower rows.
template <int quadrant>
constexpr bool runs_left = (quadrant & 1) != 0;
template <int quadrant>
constexpr bool runs_down = (quadrant & 2) != 0;

/// Moves each tile of a row one step away from the viewer.
template <bool leftwards>
SIGHTLANE_INLINE Int outwards(Int tiles) {
    return leftwards ? tiles >> 1 : tiles << 1;
}

/// The viewer's forward in a quadrant's x and y.
SIGHTLANE_INLINE float forward_along(const FogViewer& viewer, int axis, bool mirrored) {
    return mirrored ? -viewer.forward[axis] : viewer.forward[axis];
}

/// The greatest `c * |c|`, for the cosine `c` between (x, y) and any direction of the first quadrant, times
/// the squared length of (x, y).
SIGHTLANE_INLINE double best_alignment(double x, double y) {
    const double larger = greater(x, y);
    return x > 0 && y > 0 ? x * x + y * y : larger * (larger < 0 ? -larger : larger);
}

template <int quadrant>
SIGHTLANE_INLINE Reach reach_of(const FogViewer& viewer) {
    if (viewer.k < -1.0F)
        return {viewer.range, false};
    // Far wider than the 1e-6 by which `in_cone` may err.
    constexpr double margin = 1e-4;
    const double x = forward_along(viewer, 0, runs_left<quadrant>);
    const double y = forward_along(viewer, 1, runs_down<quadrant>);
    const double squared = x * x + y * y;
    if (best_alignment(x, y) < (viewer.k - margin) * squared)
        return {lesser(viewer.near_radius, viewer.range), false};
    return {viewer.range, !(-best_alignment(-x, -y) > (viewer.k + margin) * squared)};
}

/// `in_cone` for the tiles of a quadrant. Mirroring the forward and not the tile gives the same products.
class TileCone {
public:
    SIGHTLANE_INLINE TileCone(Vec<2> forward, Cone cone) {
        Guard guard = Guard::careful();
        sight_ = make_sight<2>(guard, {0.0F, 0.0F}, forward, cone);
    }

    SIGHTLANE_INLINE Bool holds(Float x, Float y) const {
        // An offset on the grid is zero or of ordinary length, so the guard never trips.
        Guard guard = Guard::hopeful();
        return sees<2>(guard, sight_, {x, y});
    }

private:
    Sight<2> sight_;
};

} // namespace
} // namespace sightlane::kernels
