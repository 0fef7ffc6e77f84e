// The bits of tiles and terrain. Record a new hash only while the tests against exact arithmetic, and against
// triangles in doubles, pass. This is also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/terrain.hpp>
#include <sightlane/tiles.hpp>

#include <vector>

namespace {

/// Each covers about 0 to 64 in the world. With all but the first, a place is rounded.
constexpr sl::GroundGrid golden_grids[] = {{.width = 64, .height = 64},
                                           {90, 93, 0.7F, {0.3F, -1.1F}, sl::UpAxis::z},
                                           {301, 280, 0.21F, {-0.01F, 2}}};

/// Ends are on a lattice of whole numbers, quarters or 2^-12, and a few are far away.
/// `draw_end(coordinate, fraction_bits)` gives one, with its height last.
void add_answers_on_grid(const sl::Occluders3& walls, sl::UpAxis up, support::Random& random,
                         support::Hash& hash, auto draw_end) {
    constexpr std::size_t count = 3001;
    sl::Vec3Buffer ends[2];
    for (std::size_t i = 0; i < count; ++i) {
        constexpr int fraction_bits[] = {0, 2, 12};
        const int bits = fraction_bits[i % 3], unit = 1 << bits, reach = (i % 7 == 0 ? 60 : 6) * unit;
        const int start[] = {random.between(-2 * unit, 66 * unit), random.between(-2 * unit, 66 * unit)};
        const auto coordinate = [&](int axis) {
            return random.one_in(40)
                       ? random.any_magnitude(10, 126)
                       : support::fixed_point(start[axis] + random.between(-reach, reach), -bits);
        };
        for (sl::Vec3Buffer& end : ends) {
            const sl::Vec3 p = draw_end(coordinate, bits);
            end.push_back(up == sl::UpAxis::z ? p : sl::Vec3{p.x, p.z, p.y});
        }
    }
    sl::MaskBuffer clear(count);
    ASSERT_OK(sl::line_of_sight(ends[0], ends[1], walls, clear));
    EXPECT_GT(clear.count(), count / 5);
    EXPECT_LT(clear.count(), count - count / 5);
    hash.add_words({sl::MaskView(clear).words(), sl::mask_words(count)});
}

TEST_ON_EVERY_BACKEND(Golden, Tiles) {
    support::Random random(11);
    support::Hash hash;
    const auto draw_end = [&](auto coordinate, int bits) {
        return sl::Vec3{coordinate(0), coordinate(1),
                        support::fixed_point(random.between(0, 8 << bits), -bits)};
    };
    for (const sl::GroundGrid& grid : golden_grids) {
        std::vector<std::uint8_t> solid(std::size_t{grid.width} * grid.height);
        for (std::uint8_t& tile : solid)
            tile = static_cast<std::uint8_t>(random.one_in(grid.width / 5));
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set(grid, solid));
        add_answers_on_grid(tiles, grid.up, random, hash, draw_end);
    }
    EXPECT_EQ(hash.value(), 0x41b7b4cdd89e80e9U);
}

TEST_ON_EVERY_BACKEND(Golden, TerrainOfEachSplit) {
    support::Random random(11);
    support::Hash hash;
    // Heights are from 0 to 8, and some are lowered by about the margin of an end that stands on the ground.
    const auto draw_end = [&](auto coordinate, int bits) {
        const int sunk = random.one_in(3) ? random.between(0, 24) : 0;
        const int height = random.between(0, 8 << bits) * (1 << (16 - bits)) - sunk;
        return sl::Vec3{coordinate(0), coordinate(1), support::fixed_point(height, -16)};
    };
    for (const sl::CellSplit split : {sl::CellSplit::rising, sl::CellSplit::falling})
        for (const sl::GroundGrid& grid : golden_grids) {
            std::vector<float> heights(std::size_t{grid.width} * grid.height);
            for (float& height : heights)
                height = support::fixed_point(random.between(0, 3), 0);
            sl::TerrainOccluder terrain;
            ASSERT_OK(terrain.set(grid, heights, split));
            add_answers_on_grid(terrain, grid.up, random, hash, draw_end);
        }
    EXPECT_EQ(hash.value(), 0x2fdf79c7ae19b397U);
}

} // namespace
