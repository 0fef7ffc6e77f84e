// The tile rule: known answers, and sweeps of awkward rays against brute force.
#include "occlusion/tile_oracle.hpp"
#include "support/harness.hpp"

#include <sightlane/tiles.hpp>

namespace grid_cases {
namespace {

using TileList = std::initializer_list<std::pair<int, int>>;

/// Both ways round, in 2D and as columns with either axis up.
void expect_tile_answers(Tiles level, const std::vector<Ray<2>>& rays, const std::vector<bool>& expected) {
    const auto compare = [&](const std::vector<bool>& got) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            ASSERT_EQ(got[i], expected[i]) << std::hexfloat << "ray " << i << ": " << rays[i].from.x << ' '
                                           << rays[i].from.y << " to " << rays[i].to.x << ' ' << rays[i].to.y;
    };
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set(level.grid, level.elements));
    std::vector<Ray<3>> raised;
    for (const Ray<2>& ray : rays)
        raised.push_back({in_world_order(level.grid, {ray.from.x, ray.from.y, -1e30F}),
                          in_world_order(level.grid, {ray.to.x, ray.to.y, 7})});
    support::on_every_backend([&] {
        compare(blocked<2>(tiles, rays));
        compare(blocked<2>(tiles, rays, true));
        compare(blocked<3>(tiles, raised));
    });
}

void expect_tile_answer(TileList solid, Ray<2> ray, bool is_blocked, sl::Vec2 origin = {}) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        Tiles level = blank_level<std::uint8_t>({.width = 5, .height = 4, .origin = origin, .up = up});
        for (const auto& [x, y] : solid)
            level.at(x, y) = 1;
        expect_tile_answers(level, {ray}, {is_blocked});
    }
}

TEST(Tiles, ADiagonalGapBlocks) {
    expect_tile_answer({{1, 0}, {0, 1}}, {{0.5F, 0.5F}, {2.5F, 2.5F}}, true);
    expect_tile_answer({{1, 0}}, {{0.5F, 0.5F}, {2.5F, 2.5F}}, true);
    expect_tile_answer({{2, 0}, {0, 2}}, {{0.5F, 0.5F}, {2.5F, 2.5F}}, false);
}

TEST(Tiles, TheWayBackTouchesTheSameTiles) {
    expect_tile_answer({{1, 0}}, {{0.5F, 0.5F}, {2.5F, 1.5F}}, true);
    expect_tile_answer({{1, 1}}, {{0.5F, 0.5F}, {2.5F, 1.5F}}, true);
    expect_tile_answer({{0, 1}, {2, 0}}, {{0.5F, 0.5F}, {2.5F, 1.5F}}, false);
}

TEST(Tiles, PositionsBelowZeroRoundDown) {
    expect_tile_answer({{1, 1}}, {{-0.5F, 0.5F}, {-0.5F, 3.5F}}, true, {-2, 0});
    expect_tile_answer({{2, 1}}, {{-0.5F, 0.5F}, {-0.5F, 3.5F}}, false, {-2, 0});
    expect_tile_answer({{0, 1}}, {{-0.5F, 0.5F}, {-0.5F, 3.5F}}, false);
}

TEST(Tiles, ASeamBlocks) { expect_tile_answer({{1, 0}, {1, 1}}, {{0, 1}, {3, 1}}, true); }

TEST(Tiles, TheTilesOfTheEndsNeverBlock) {
    expect_tile_answer({{2, 0}}, {{0.5F, 0.5F}, {2.5F, 0.5F}}, false);
    expect_tile_answer({{2, 0}}, {{0.5F, 0.5F}, {3.5F, 0.5F}}, true);
    expect_tile_answer({{0, 0}, {1, 0}}, {{0.5F, 0.5F}, {1.5F, 0.5F}}, false);
    expect_tile_answer({{0, 0}, {0, 1}}, {{0.1F, 0.9F}, {3.5F, 2.5F}}, true);
    expect_tile_answer({{0, 0}}, {{0.5F, 0.5F}, {1e20F, 0.5F}}, false);
}

TEST(Tiles, AnEndMayBeAnyDistanceAway) {
    expect_tile_answer({{2, 1}}, {{0.5F, 1.5F}, {1e20F, 1.5F}}, true);
    expect_tile_answer({{2, 1}}, {{0.5F, 1.5F}, {-1e20F, 1.5F}}, false);
    expect_tile_answer({{2, 1}}, {{-3e38F, 1.5F}, {3e38F, 1.5F}}, true);
    expect_tile_answer({{2, 1}}, {{-3e38F, 0.5F}, {3e38F, 0.5F}}, false);
    expect_tile_answer({{2, 1}}, {{-3e38F, -3e38F}, {3e38F, 3e38F}}, true, {-1.5F, -0.5F});
    expect_tile_answer({{4, 1}}, {{-3e38F, -3e38F}, {3e38F, 3e38F}}, false, {-1.5F, -0.5F});
}

/// About one solid tile in `sparseness`: scattered, or on a lattice whose tiles share corners.
Tiles draw_tiles(support::Random& random, const sl::GroundGrid& grid, std::uint32_t sparseness) {
    Tiles level = blank_level<std::uint8_t>(grid);
    const bool lattice = random.one_in(3);
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x)
            if (lattice ? (x + y) % 2 == 0 && random.one_in((sparseness + 1) / 2) : random.one_in(sparseness))
                level.at(x, y) = static_cast<std::uint8_t>(1 + random.below(255));
    return level;
}

/// Ends are on borders, centres and ties of the rounding, or a float away. Many rays go through a corner, or
/// miss one by the least that they can.
Ray<2> draw_tile_ray(support::Random& random, const sl::GroundGrid& grid, int reach) {
    constexpr int fractions[] = {0, 0, 1, 2, 3, 128, 256, 256, 509, 510, 511};
    const auto fraction = [&] {
        return random.one_in(3) ? random.between(0, 511) : fractions[random.below(std::size(fractions))];
    };
    int ends[2][2] = {};
    const std::uint32_t kind = random.below(4);
    const int before = random.between(1, 3), after = random.between(1, 3);
    for (int c = 0; c < 2; ++c) {
        const int tile = random.between(-3, static_cast<int>(c == 0 ? grid.width : grid.height) + 2);
        const int most = random.one_in(6) ? 1 : reach;
        if (kind < 2) {
            const int step = 2 * random.between(-most * 60, most * 60);
            ends[0][c] = tile * 512 - before * step;
            ends[1][c] = tile * 512 + after * step + (kind == 0 ? 0 : 2 * random.between(-1, 1));
        } else {
            ends[0][c] = tile * 512 + fraction();
            ends[1][c] = ends[0][c] + random.between(-most, most) * 512;
            ends[1][c] += kind == 2 ? 0 : fraction();
        }
    }
    const auto position = [&](const int* end) {
        const sl::Vec2 p =
            position_of(grid, static_cast<float>(end[0]) / 512, static_cast<float>(end[1]) / 512);
        return sl::Vec2{nudged(random, p.x), nudged(random, p.y)};
    };
    return {position(ends[0]), position(ends[1])};
}

void sweep_tiles(std::size_t levels, int reach, sl::GroundGrid (*grid_from)(support::Random&)) {
    support::Random random(static_cast<std::uint64_t>(reach));
    std::size_t total = 0, blocked_count = 0;
    for (std::size_t n = 0; n < support::scaled(levels, 6) && !testing::Test::HasFailure(); ++n) {
        const sl::GroundGrid grid = grid_from(random);
        const Tiles level =
            draw_tiles(random, grid, 2 + random.below(static_cast<std::uint32_t>(std::min(3 * reach, 300))));
        std::vector<Ray<2>> rays(1 + random.below(1200));
        std::vector<bool> expected;
        for (Ray<2>& ray : rays) {
            ray = draw_tile_ray(random, grid, reach);
            expected.push_back(tiles_block(level, ray));
            blocked_count += expected.back() ? 1U : 0U;
        }
        total += rays.size();
        expect_tile_answers(level, rays, expected);
    }
    EXPECT_GT(blocked_count, total / 50);
    EXPECT_LT(blocked_count, total - total / 50);
}

TEST(Tiles, ShortRaysMatchBruteForce) {
    sweep_tiles(200, 3, [](support::Random& random) { return draw_grid(random, 12); });
}

TEST(Tiles, RaysOfAFewWindowsMatchBruteForce) {
    sweep_tiles(200, 35, [](support::Random& random) { return draw_grid(random, 90); });
}

TEST(Tiles, RaysAroundTheLongestInTheLanesMatchBruteForce) {
    sweep_tiles(60, 230, [](support::Random& random) { return draw_grid(random, 300); });
}

TEST(Tiles, RaysFromFarOutsideMatchBruteForce) {
    sweep_tiles(60, 700'000, [](support::Random& random) {
        sl::GroundGrid grid = draw_grid(random, 60);
        grid.width += 30;
        grid.height += 30;
        return grid;
    });
}

TEST(Tiles, TheLongestGridsMatchBruteForce) {
    sweep_tiles(20, 20, [](support::Random& random) {
        return random.one_in(2) ? sl::GroundGrid{sl::max_grid_side, 14}
                                : sl::GroundGrid{14, sl::max_grid_side};
    });
}

// Pulling an end in moves the ray by less than a step, so a near ray in the same direction settles all but
// the rays that graze a tile.
TEST(Tiles, AnEndThatIsPulledInKeepsItsDirection) {
    support::Random random(5);
    std::size_t counts[2] = {};
    for (std::size_t n = 0; n < support::scaled(40, 6); ++n) {
        const float cell = n % 2 == 0 ? 1 : 0x1p-99F;
        const Tiles level = draw_tiles(random, {40, 30, cell, {-20.25F * cell, -13.5F * cell}}, 40);
        std::vector<Ray<2>> rays;
        std::vector<bool> expected;
        for (int i = 0; i < 200; ++i) {
            const sl::Vec2 way{static_cast<float>(random.between(-99, 99)),
                               static_cast<float>(random.between(-99, 99))};
            const auto far = [&](float sign) {
                const float scale = std::ldexp(sign, random.between(n % 2 == 0 ? 30 : -60, 120));
                return sl::Vec2{way.x * scale, way.y * scale};
            };
            const bool both = random.one_in(2);
            const sl::Vec2 near =
                both ? sl::Vec2{} : sl::Vec2{random.symmetric(4) * cell, random.symmetric(4) * cell};
            const sl::Vec2 place = place_of(level.grid, near.x, near.y);
            const sl::Vec2 ahead{place.x + 64 * way.x, place.y + 64 * way.y};
            const sl::Vec2 behind = both ? sl::Vec2{place.x - 64 * way.x, place.y - 64 * way.y} : place;
            const bool surely = touches_solid(level, behind, ahead, -3);
            if ((way.x == 0 && way.y == 0) || surely != touches_solid(level, behind, ahead, 3))
                continue;
            rays.push_back({both ? far(-1) : near, far(1)});
            expected.push_back(surely);
            ++counts[surely ? 1 : 0];
        }
        expect_tile_answers(level, rays, expected);
    }
    EXPECT_GT(std::min(counts[0], counts[1]), 100U);
}

TEST_ON_EVERY_BACKEND(Tiles, ADoorCountsAtOnce) {
    sl::TileOccluder tiles;
    const sl::Occluders2 walls = tiles;
    const std::uint8_t open[3] = {};
    ASSERT_OK(tiles.set({.width = 3, .height = 1}, open));
    for (const bool shut : {false, true, true, false}) {
        ASSERT_OK(tiles.set_tile(1, 0, shut));
        EXPECT_EQ(tiles.solid(1, 0), shut);
        EXPECT_EQ(blocked<2>(walls, {{{0.5F, 0.5F}, {2.5F, 0.5F}}})[0], shut);
    }
}

TEST_ON_EVERY_BACKEND(Tiles, ChangesInPlaceMatchBruteForce) {
    support::Random random(6);
    Tiles level = draw_tiles(random, {70, 45}, 20);
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set(level.grid, level.elements));
    for (std::size_t round = 0; round < support::scaled(20, 4); ++round) {
        for (int change = 0; change < 2000; ++change) {
            const std::uint32_t x = random.below(70), y = random.below(45);
            ASSERT_EQ(tiles.solid(x, y), level.at(x, y) != 0);
            level.at(x, y) = random.one_in(20) ? 1 : 0;
            ASSERT_OK(tiles.set_tile(x, y, level.at(x, y) != 0));
        }
        std::vector<Ray<2>> rays(500);
        std::vector<bool> expected;
        for (Ray<2>& ray : rays) {
            ray = draw_tile_ray(random, level.grid, 30);
            expected.push_back(tiles_block(level, ray));
        }
        ASSERT_EQ(blocked<2>(tiles, rays), expected);
    }
}

} // namespace
} // namespace grid_cases
