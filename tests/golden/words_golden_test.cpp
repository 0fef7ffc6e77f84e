// Integer words that look like signalling NaNs. Kernels move them as floats, and 32-bit x86 would set bit 22
// of one that passed through x87. This is also built with -ffast-math, so it does no float arithmetic of its
// own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/fog.hpp>

#include <vector>

namespace {

// A wall with a door in bit 22 is such a word, and the door would be shut.
TEST_ON_EVERY_BACKEND(Golden, WordsOfLongWallsWithDoors) {
    constexpr int side = 64, wall_row = 30;
    const auto centre = [](int x, int y) {
        return sl::Vec2{support::fixed_point(2 * x + 1, -1), support::fixed_point(2 * y + 1, -1)};
    };
    support::Hash hash;
    sl::TileOccluder tiles;
    sl::TileFog fog;
    sl::Vec2Buffer far_row;
    for (int x = 0; x < side; ++x)
        far_row.push_back(centre(x, wall_row + 9));
    sl::MaskBuffer clear(side), lit(side);
    for (int door = 0; door < side; ++door) {
        std::vector<std::uint8_t> solid(std::size_t{side} * side);
        for (int x = 0; x < side; ++x)
            solid[std::size_t{wall_row} * side + static_cast<std::size_t>(x)] = x != door ? 1 : 0;
        ASSERT_OK(tiles.set({.width = side, .height = side}, solid));
        const sl::Vec2 eye = centre(door, wall_row - 1);
        ASSERT_OK(sl::line_of_sight(eye, far_row, tiles, clear));
        ASSERT_OK(fog.update(tiles, eye, {1, 0}, sl::Cone::from_fov_degrees(360, 40)));
        ASSERT_OK(fog.visible_at(far_row, lit));
        EXPECT_TRUE(clear[static_cast<std::size_t>(door)]) << door;
        EXPECT_EQ(lit.words()[0], clear.words()[0]) << door;
        hash.add_words({fog.visible().words(), sl::mask_words(solid.size())});
    }
    EXPECT_EQ(hash.value(), 0xceea35b7d004da65U);
}

} // namespace
