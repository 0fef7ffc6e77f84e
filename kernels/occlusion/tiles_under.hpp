// Asks something of the tile under each of many positions.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/occlusion/ground_rays.hpp"

namespace sightlane::kernels {
namespace {

/// The call's input is the position, and a position off the grid is false. `bit_of(x, y)` gives the answer in
/// its lowest bit, and gets only tiles of the grid, which must not be empty.
template <class BitOf>
SIGHTLANE_INLINE void test_tiles_under(const GroundFrame& frame, const Call& call, BitOf bit_of) {
    write_vectors(call.mask, 0, whole_vectors(call.count + lane_count - 1), [&](std::size_t i) {
        Vec<2> position = load_part<Vec<2>>(call, 0, i, lanes_left(i, call.count));
        Bool on_grid = !no_lanes();
        std::uint32_t tiles[2][lane_count];
        for (int c = 0; c < 2; ++c) {
            const Float place = place_of(frame, c, position[c]);
            const Bool inside = (place >= 0.0F) & (place < static_cast<float>(frame.size[c]));
            store(tiles[c], truncate(select(inside, place, 0.0F)));
            on_grid = on_grid & inside;
        }
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < lane_count; ++k)
            bits |= static_cast<std::uint32_t>(bit_of(tiles[0][k], tiles[1][k]) & 1) << k;
        return from_bits(bits) & on_grid;
    });
    clear_past(call.mask, call.count);
}

} // namespace
} // namespace sightlane::kernels
