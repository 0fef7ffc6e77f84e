#include "kernels/walls/tiles/tile_table.hpp"

#include "kernels/walls/tiles/tile_bodies.hpp"

namespace sightlane::kernels {
namespace {

void solid_at(const TileMap& map, const Call& call) {
    test_tiles_under(map.frame, call, SolidTiles{map}, SolidTiles{map});
}

} // namespace

SIGHTLANE_DEFINE_TABLE(TileKernels, tile_tables){
    .block_rays = block_by_tiles,
    .block_around = block_around_bodies,
    .drop_buried = drop_buried_ends,
    .solid_at = solid_at,
};

} // namespace sightlane::kernels
