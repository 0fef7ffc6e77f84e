// Asks something of the tile that each of many places belongs to, by the rule of tile_faces.hpp.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/walls/ground_rays.hpp"
#include "kernels/walls/tiles/tile_faces.hpp"

namespace sightlane::kernels {
namespace {

/// Adding this rounds a place on the grid: the sum's last bit is 1/256 of a tile. No grid is as wide.
constexpr float snap_bias = 0x1p15F;

SIGHTLANE_INLINE Bool is_on_grid(const GroundFrame& frame, Vec<2> place) {
    const auto before_edge = [&](int c) { return place[c] < static_cast<float>(frame.size[c]); };
    return before_edge(0) & before_edge(1) & (min(place[0], place[1]) >= 0.0F);
}

/// For a place on the grid: whether it is within `face_depth` of a grid line. Only such a place can belong to
/// another tile than the one that holds it.
SIGHTLANE_INLINE Bool is_on_grid_line(Vec<2> place) {
    const auto rounds_to_line = [&](int c) { return equal(as_bits(place[c] + snap_bias) & 255U, 0U); };
    return rounds_to_line(0) | rounds_to_line(1);
}

/// The rare path of `test_tiles_of`, for `lanes` that are on the grid.
template <class BitOf, class IsSolid>
SIGHTLANE_INLINE std::uint32_t test_tiles_by_faces(const GroundFrame& frame, Float x, Float y,
                                                   std::uint32_t lanes, BitOf bit_of, IsSolid is_solid) {
    float places[2][lane_count];
    store(places[0], x);
    store(places[1], y);
    std::uint32_t bits = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const std::uint32_t k = lowest_word_bit(lanes);
        if (const Tile tile = tile_of_place(frame, places[0][k], places[1][k], is_solid);
            is_on_grid(frame, tile)) {
            const auto bit = bit_of(static_cast<std::uint32_t>(tile.x), static_cast<std::uint32_t>(tile.y));
            bits |= static_cast<std::uint32_t>(bit & 1) << k;
        }
    }
    return bits;
}

/// Returns a bit for each lane, which is clear off the grid. `bit_of(x, y)` and `is_solid(x, y)` give their
/// answers in the lowest bit, and get only tiles of the grid, which must not be empty.
template <class BitOf, class IsSolid>
SIGHTLANE_INLINE std::uint32_t test_tiles_of(const GroundFrame& frame, Vec<2> place, BitOf bit_of,
                                             IsSolid is_solid) {
    const Bool on_grid = is_on_grid(frame, place);
    std::uint32_t tiles[2][lane_count], bits = 0;
    for (int c = 0; c < 2; ++c)
        store(tiles[c], truncate(select(on_grid, place[c], 0.0F)));
    for (std::size_t k = 0; k < lane_count; ++k)
        bits |= static_cast<std::uint32_t>(bit_of(tiles[0][k], tiles[1][k]) & 1) << k;
    if (const std::uint32_t on_line = to_bits(on_grid & is_on_grid_line(place));
        SIGHTLANE_RARELY(on_line != 0))
        bits = (bits & ~on_line) | test_tiles_by_faces(frame, place[0], place[1], on_line, bit_of, is_solid);
    return bits & to_bits(on_grid);
}

/// `test_tiles_of` for a call whose input is the position.
template <class BitOf, class IsSolid>
SIGHTLANE_INLINE void test_tiles_under(const GroundFrame& frame, const Call& call, BitOf bit_of,
                                       IsSolid is_solid) {
    write_vectors(call.mask, 0, whole_vectors(call.count + lane_count - 1), [&](std::size_t i) {
        Vec<2> position = load_part<Vec<2>>(call, 0, i, lanes_left(i, call.count));
        Vec<2> place = each<2>([&](int c) { return place_of(frame, c, position[c]); });
        return from_bits(test_tiles_of(frame, place, bit_of, is_solid));
    });
    clear_past(call.mask, call.count);
}

} // namespace
} // namespace sightlane::kernels
