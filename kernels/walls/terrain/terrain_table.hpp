// What src/ knows of the terrain kernel.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/walls/cast/fans.hpp"
#include "kernels/walls/ground_frame.hpp"

namespace sightlane::kernels {

/// The share of a coordinate or a height by which an end may miss the ground and still stand on it.
inline constexpr float terrain_margin_share = 0x1p-20F;

/// With no end above this, a difference of heights overflows only if the lower end is below -2e38. That is
/// under any ground, so the end itself blocks the ray.
inline constexpr float highest_end = 1e38F;

/// The heights along one family of parallel lines. Point `v` of line `k` has the index
/// `start + k * per_line + v * per_point`, which wraps, so that a step may be negative. `before[index]` is
/// its height, and `after[index]` that of point `v + 1`. Along a grid line those two are adjacent.
///
/// A border of one point repeats the grid's edge, wherever rounding can take a crossing.
struct TerrainLines {
    const float *before, *after;
    std::uint32_t start, per_line, per_point;
};

/// The family that follows the lines across x and those across y. A diagonal's points go by their x.
inline constexpr int diagonals = 2;

/// It has at least one cell.
struct TerrainMap {
    GroundFrame frame;
    bool rising;       ///< Which way the diagonals run.
    float flat_margin; ///< `terrain_margin_share` of the grid's largest coordinate.
    TerrainLines lines[3];
};

struct TerrainKernels {
    void (*block_rays)(const TerrainMap& map, const Fans& fans);
};

SIGHTLANE_DECLARE_TABLES(TerrainKernels, terrain_tables, exact);

} // namespace sightlane::kernels
