#include "kernels/occlusion/tile_table.hpp"

#include "kernels/occlusion/tile_rays.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TileKernels, tile_tables){
    .block_rays = block_by_tiles,
};

} // namespace sightlane::kernels
