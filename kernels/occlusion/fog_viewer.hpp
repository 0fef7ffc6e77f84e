// A viewer on the grid, and what its cone makes of one quadrant. All lengths are in tiles.
#pragma once

#include "kernels/formulas/vision.hpp"
#include "kernels/occlusion/fog_table.hpp"
#include "kernels/occlusion/ground_rays.hpp"

namespace sightlane::kernels {
namespace {

struct Viewer {
    int column, row;
    float forward[2];
    float k, range, near_radius; ///< As in `Cone`.
};

/// False if viewer `i` sees nothing at all.
SIGHTLANE_INLINE bool read_viewer(const GroundFrame& frame, const Call& call, std::size_t i, Viewer& viewer) {
    const auto input = [&](unsigned index, int c) {
        return call.inputs[index][c][(call.singles >> index & 1) != 0 ? 0 : i];
    };
    if (call.where != nullptr && (call.where[i / 64] >> i % 64 & 1) == 0)
        return false;
    float place[2];
    for (int c = 0; c < 2; ++c) {
        place[c] = place_of(frame, c, input(0, c));
        if (!(place[c] >= 0.0F && place[c] < static_cast<float>(frame.size[c]) && input(1, c) > -infinity &&
              input(1, c) < infinity))
            return false;
    }
    viewer = {static_cast<int>(place[0]),    static_cast<int>(place[1]),
              {input(1, 0), input(1, 1)},    input(2, 0),
              input(2, 1) / frame.cell_size, input(2, 2) / frame.cell_size};
    return viewer.range >= 0.0F;
}

/// The step on the grid that leads away from the viewer.
template <int quadrant>
constexpr int column_step = (quadrant & 1) != 0 ? -1 : 1;
template <int quadrant>
constexpr int row_step = (quadrant & 2) != 0 ? -1 : 1;

/// No tile beyond the radius is in the cone. All within it are, unless an edge of the cone cuts the quadrant.
struct Reach {
    float radius;
    bool cut;
};

/// The greatest `c * |c|`, for the cosine `c` between (x, y) and any direction of the first quadrant, times
/// the squared length of (x, y).
SIGHTLANE_INLINE double best_alignment(double x, double y) {
    const double larger = x > y ? x : y;
    return x > 0 && y > 0 ? x * x + y * y : larger * (larger < 0 ? -larger : larger);
}

template <int quadrant>
SIGHTLANE_INLINE Reach reach_of(const Viewer& viewer) {
    if (viewer.k < -1.0F)
        return {viewer.range, false};
    // Far wider than the 1e-6 by which `in_cone` may err.
    constexpr double margin = 1e-4;
    const double x = double{viewer.forward[0]} * column_step<quadrant>;
    const double y = double{viewer.forward[1]} * row_step<quadrant>;
    const double squared = x * x + y * y;
    if (best_alignment(x, y) < (viewer.k - margin) * squared)
        return {viewer.near_radius < viewer.range ? viewer.near_radius : viewer.range, false};
    return {viewer.range, !(-best_alignment(-x, -y) > (viewer.k + margin) * squared)};
}

/// `in_cone` for tiles of one quadrant.
template <int quadrant>
class QuadrantCone {
public:
    SIGHTLANE_INLINE explicit QuadrantCone(const Viewer& viewer) {
        Guard guard = Guard::careful();
        sight_ = make_sight<2>(guard, {0.0F, 0.0F}, {viewer.forward[0], viewer.forward[1]},
                               {viewer.k, viewer.range, viewer.near_radius});
    }

    SIGHTLANE_INLINE Bool holds(Float x, Float y) const {
        // An offset on the grid is zero or of ordinary length, so the guard never trips.
        Guard guard = Guard::hopeful();
        return sees<2>(guard, sight_, {column_step<quadrant> < 0 ? -x : x, row_step<quadrant> < 0 ? -y : y});
    }

private:
    Sight<2> sight_;
};

constexpr std::uint32_t window_bits = (1U << fog_window) - 1;

/// A window's place in words that hold rows of tiles: the word of its first row, and its first column's bit.
struct WindowPlace {
    std::uint32_t* rows;
    int shift;
};

/// A window's walls come from two strips: row `i` is `low[i] >> down | high[i] << up`.
struct WallRows {
    const std::uint32_t* low;
    const std::uint32_t* high;
    int down, up;
};

/// For a window that has a tile on the grid. Its columns off the grid are open. Its rows off the grid may
/// hold anything, which is harmless: a wall there hides only tiles that are farther off.
SIGHTLANE_INLINE WallRows walls_from(const TileMap& map, int column, int row) {
    static_assert(spare_words >= 1 + fog_window + max_lanes + 1);
    const std::uint32_t* const open = map.words + 1;
    const std::uint32_t* const first = map.words + map.layers[0].first + row;
    if (column < 0)
        return {open, first, 0, -column};
    const std::uint32_t strip = static_cast<std::uint32_t>(column) / strip_columns;
    const std::uint32_t* const low = first + std::size_t{strip} * map.layers[0].stride;
    const int down = column % int{strip_columns};
    const bool is_last = (strip + 1) * strip_columns >= map.frame.size[0];
    return {low, is_last ? open : low + map.layers[0].stride, down, int{strip_columns} - down};
}

SIGHTLANE_INLINE WindowPlace canvas_from(const FogCanvas& canvas, int column, int row) {
    const auto led = static_cast<std::uint32_t>(column + 32);
    return {canvas.words + (led / 32 * canvas.stride + fog_window) + row, static_cast<int>(led % 32)};
}

} // namespace
} // namespace sightlane::kernels
