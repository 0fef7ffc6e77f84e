// Fans against a height map, with a ray in each lane.
//
// The ground is flat between its edges. So a ray that goes under it does so at an end, or where it crosses a
// grid line or a cell's diagonal.
#pragma once

#include "kernels/walls/terrain/terrain_ends.hpp"
#include "kernels/walls/terrain/terrain_lines.hpp"
#include "kernels/walls/terrain/terrain_places.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP void block_by_terrain(const TerrainMap& map, const Fans& fans) {
    assert(fans.ray_count <= max_rays && map.frame.size[0] >= 2 && map.frame.size[1] >= 2);
    alignas(Float) float eyes[3][spread_room];
    Fans rays = fans;
    if (fans.count != fans.ray_count) {
        spread_eyes<3>(fans, fans.eye, eyes);
        rays.count = fans.ray_count;
        for (int c = 0; c < 3; ++c)
            rays.eye[c] = eyes[c];
    }
    TerrainBlock block;
    place_ends(map, rays, block);
    stand_ends(map, rays, block);
    cross_lines<false>(map, 0, rays.count, block);
    cross_lines<false>(map, 1, rays.count, block);
    cross_lines<true>(map, diagonals, rays.count, block);
    for (std::size_t i = 0; i < rays.count; i += lane_count)
        mark_blocked(fans.clear, i, to_bits(equal(load(block.open + i), 0U)) & lanes_in_use(i, rays.count));
}

} // namespace
} // namespace sightlane::kernels
