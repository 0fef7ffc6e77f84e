#include "kernels/occlusion/tile_table.hpp"

#include "kernels/occlusion/tile_rays.hpp"
#include "kernels/occlusion/tiles_under.hpp"

namespace sightlane::kernels {
namespace {

void solid_at(const TileMap& map, const Call& call) {
    test_tiles_under(map.frame, call, [&](std::uint32_t x, std::uint32_t y) {
        const TileLayer& layer = map.layers[0];
        return map.words[layer.first + x / strip_columns * layer.stride + y] >> x % strip_columns;
    });
}

} // namespace

SIGHTLANE_DEFINE_TABLE(TileKernels, tile_tables){
    .block_rays = block_by_tiles,
    .solid_at = solid_at,
};

} // namespace sightlane::kernels
