// What src/ knows of the terrain kernel.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/occlusion/ground_frame.hpp"
#include "kernels/occlusion/rays.hpp"

namespace sightlane::kernels {

/// The heights along each of the grid lines that cross one axis, so that a crossing's two are one load. Point
/// `v` of line `k` is `heights[k * stride + v]`, and a finite one follows each line's last.
struct TerrainLines {
    const float* heights;
    std::uint32_t stride;
};

/// It has at least one cell.
struct TerrainMap {
    GroundFrame frame;
    TerrainLines across[2];
};

struct TerrainKernels {
    void (*block_rays)(const TerrainMap& map, const RayArrays& rays);
};

SIGHTLANE_DECLARE_TABLES(TerrainKernels, terrain_tables, exact);

} // namespace sightlane::kernels
