// `rounded_end` in lanes. A snapped place has `snap_bias` added, so that its last bit is one step. One that
// is off the grid is infinite, with the sign of its side.
#pragma once

#include "kernels/walls/tiles/tile_ends.hpp"
#include "kernels/walls/tiles/tiles_under.hpp"

namespace sightlane::kernels {
namespace {

/// Snaps again those of `lanes` that lie in a solid tile. They are on the grid, and on one of its lines.
SIGHTLANE_INLINE Vec<2> snap_off_faces(const TileMap& map, Vec<2> place, Vec<2> snapped,
                                       std::uint32_t lanes) {
    float places[2][lane_count], ends[2][lane_count];
    for (int c = 0; c < 2; ++c) {
        store(places[c], place[c]);
        store(ends[c], snapped[c]);
    }
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t k = lowest_word_bit(lanes);
        const auto tile = [&](int c) { return static_cast<std::uint32_t>(static_cast<int>(places[c][k])); };
        if (SolidTiles{map}(tile(0), tile(1)) == 0)
            continue;
        const TileEnd end = rounded_end(map, places[0][k], places[1][k]);
        for (int c = 0; c < 2; ++c) {
            const auto step = static_cast<int>(end.steps[c]);
            const bool inside = step < map.frame.size[c] * tile_steps;
            ends[c][k] = step < 0 ? -infinity
                         : inside ? snap_bias + static_cast<float>(step) / 256
                                  : infinity;
        }
    }
    return {load(ends[0]), load(ends[1])};
}

/// Lanes that are not `in_use` are snapped too, but stay in the tile that holds them.
SIGHTLANE_INLINE Vec<2> snap(const TileMap& map, Vec<2> place, std::uint32_t in_use) {
    const auto in_tile = [](Float at) {
        const Float tile = whole_part(at), least = tile + (snap_bias + 1.0F / 256);
        return min(max(at + snap_bias, least), tile + (snap_bias + 255.0F / 256));
    };
    const std::uint32_t on_grid = to_bits(is_on_grid(map.frame, place));
    Vec<2> snapped;
    if (SIGHTLANE_RARELY(on_grid != all_lanes))
        snapped = each<2>([&](int c) {
            const Float inside = in_tile(min(max(place[c], 0.0F), snap_bias));
            const Bool before_edge = place[c] < static_cast<float>(map.frame.size[c]);
            return select(place[c] < 0.0F, -infinity, select(before_edge, inside, infinity));
        });
    else
        snapped = {in_tile(place[0]), in_tile(place[1])};
    const auto is_held_in_tile = [&](int c) { return unequal(place[c] + snap_bias, snapped[c]); };
    const std::uint32_t on_line = to_bits(is_held_in_tile(0) | is_held_in_tile(1)) & on_grid & in_use;
    return SIGHTLANE_RARELY(on_line != 0) ? snap_off_faces(map, place, snapped, on_line) : snapped;
}

/// Snaps up to `max_rays` points of the world.
///
/// Nearly every place only needs rounding. One in 128 is on a grid line, which no CPU can predict, so the
/// first loop only lists the vectors that need more.
SIGHTLANE_INLINE void snap_points(const TileMap& map, const float* const* shared_points, std::size_t count,
                                  float (*snapped)[spread_room]) {
    const GroundFrame frame = map.frame;
    const float* const points[] = {shared_points[0], shared_points[1]};
    const auto keep = [&](std::size_t i, Vec<2> end) {
        store(snapped[0] + i, end[0]);
        store(snapped[1] + i, end[1]);
    };
    std::uint32_t listed[max_rays / lane_count + 1];
    std::size_t listed_count = 0, i = 0;
    for (; i + lane_count <= count; i += lane_count) {
        Vec<2> place = each<2>([&](int c) { return place_of(frame, c, load(points[c] + i)); });
        keep(i, {place[0] + snap_bias, place[1] + snap_bias});
        listed[listed_count] = static_cast<std::uint32_t>(i);
        listed_count += to_bits(is_on_grid(frame, place) & !is_on_grid_line(place)) != all_lanes ? 1U : 0U;
    }
    listed[listed_count] = static_cast<std::uint32_t>(i);
    listed_count += i < count ? 1U : 0U;
    for (std::size_t k = 0; k < listed_count; ++k)
        keep(listed[k],
             snap(map, load_places<2>(frame, points, listed[k], count), lanes_in_use(listed[k], count)));
}

} // namespace
} // namespace sightlane::kernels
