#include "kernels/walls/terrain/terrain_table.hpp"

#include "kernels/walls/terrain/terrain_rays.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TerrainKernels, terrain_tables){.block_rays = block_by_terrain};

} // namespace sightlane::kernels
