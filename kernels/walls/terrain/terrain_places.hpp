// Finds the ends' places on the grid, and cuts off the part of a ray that is outside it.
#pragma once

#include "kernels/walls/terrain/terrain_ends.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool is_inside(const GroundFrame& frame, Vec<3> end) {
    const auto along = [&](int c) { return (end[c] >= 0.0F) & (end[c] <= last_point(frame, c)); };
    return along(0) & along(1) & (end[2] <= highest_end);
}

/// The height of `end` once it stands on the ground. It stays as it is if it is buried, or not in `lanes`.
SIGHTLANE_INLINE Float standing_height(const TerrainMap& map, Vec<3> end, Bool lanes) {
    if (!any(lanes))
        return end[2];
    Vec<3> stood = each<3>([&](int c) { return select(lanes, end[c], Float(0.0F)); });
    alignas(Int) std::uint32_t cells[lane_count];
    store(cells, cell_index(map, stood[0], stood[1]));
    const Bool buried = stand_end(map, cells, stood);
    return select(lanes & !buried, stood[2], end[2]);
}

/// Pulls the rays in `lanes` onto the grid. One that misses it or has no length becomes a point above any
/// ground.
SIGHTLANE_INLINE void pull_onto_grid(const GroundFrame& frame, const Fans& rays, std::size_t i,
                                     std::uint32_t lanes, TerrainBlock& block) {
    const Extent box[] = {
        {0, last_point(frame, 0)}, {0, last_point(frame, 1)}, {-double{infinity}, highest_end}};
    constexpr float aloft[] = {0.5F, 0.5F, highest_end};
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::size_t ray = i + lowest_word_bit(lanes);
        WorldRay world = {};
        if (ray < rays.count) {
            world = ray_at<3>(rays.eye, ray, rays.to, ray);
            world.from[2] = block.low[2][ray];
            world.to[2] = block.high[2][ray];
        }
        const auto moves = [&](int c) { return world.from[c] != world.to[c]; };
        double ends[2][3];
        const bool meets = (moves(0) || moves(1) || moves(2)) && clip_ray<3>(frame, world, box, ends);
        for (int c = 0; c < 3; ++c) {
            block.low[c][ray] = meets ? static_cast<float>(ends[0][c]) : aloft[c];
            block.high[c][ray] = meets ? static_cast<float>(ends[1][c]) : aloft[c];
        }
    }
}

/// Where a ray leaves the grid depends on the height of the end that is inside, so that end is raised first.
SIGHTLANE_NOINLINE inline void cut_to_grid(const TerrainMap& map, const Fans& rays, std::size_t i,
                                           std::uint32_t lanes, TerrainBlock& block) {
    TerrainEnds ends = load_ends(block, i);
    const Bool low_inside = is_inside(map.frame, ends.low), high_inside = is_inside(map.frame, ends.high);
    store(block.low[2] + i, standing_height(map, ends.low, low_inside & !high_inside));
    store(block.high[2] + i, standing_height(map, ends.high, high_inside & !low_inside));
    pull_onto_grid(map.frame, rays, i, lanes, block);
}

/// For lone rays, whose `ends` it does not read.
SIGHTLANE_INLINE void place_ends(const TerrainMap& map, const Fans& rays, TerrainBlock& block) {
    const GroundFrame frame = map.frame;
    for (std::size_t i = 0; i < rays.count; i += lane_count) {
        TerrainEnds ends{load_places<3>(frame, rays.eye, i, rays.count),
                         load_places<3>(frame, rays.to, i, rays.count)};
        const auto moves = [&](int c) { return unequal(ends.low[c], ends.high[c]); };
        const Bool usual =
            is_inside(frame, ends.low) & is_inside(frame, ends.high) & (moves(0) | moves(1) | moves(2));
        store_ends(block, i, ends);
        if (SIGHTLANE_RARELY(to_bits(usual) != all_lanes))
            cut_to_grid(map, rays, i, to_bits(!usual), block);
    }
}

} // namespace
} // namespace sightlane::kernels
