// The tile rule: known answers, and sweeps of awkward rays against brute force.
#include "walls/grid_fans.hpp"
#include "walls/tile_checks.hpp"

namespace grid_cases {
namespace {

using TileList = std::initializer_list<std::pair<int, int>>;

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

TEST(Tiles, ARayMustStayAWholeStepAway) {
    constexpr float step = 1.0F / 256;
    expect_tile_answer({{1, 0}}, {{0.5F, 0.5F + step}, {2.5F, 2.5F + step}}, true);
    expect_tile_answer({{1, 0}}, {{0.5F, 0.5F + step}, {2.5F, 2.5F + 2 * step}}, true);
    expect_tile_answer({{1, 0}}, {{0.5F, 0.5F + 2 * step}, {2.5F, 2.5F + 2 * step}}, false);
    expect_tile_answer({{1, 0}, {2, 0}}, {{0.5F, 1 + step}, {4.5F, 1 + step}}, false);
    expect_tile_answer({{3, 0}}, {{0.5F, 1 - step}, {4.5F, 1 + step}}, true);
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

// Each ray goes through a corner in every row, so for some start one lies on the seam between two windows.
TEST(Tiles, EachTileAloneBlocksJustTheRaysThatTouchIt) {
    std::vector<Ray<2>> rays;
    for (const sl::Vec2 way : {sl::Vec2{45, 9}, sl::Vec2{39, 13}, sl::Vec2{20, 20}})
        for (const float x : {0.5F, 1.5F, 2.5F, 3.5F, 4.5F})
            rays.push_back({{x, 0.5F}, {x + way.x, 0.5F + way.y}});
    Tiles level = blank_level<std::uint8_t>({.width = 50, .height = 21});
    for (std::size_t tile = 0; tile < level.elements.size() && !HasFailure(); ++tile) {
        level.elements[tile] = 1;
        std::vector<bool> expected(rays.size());
        for (std::size_t i = 0; i < rays.size(); ++i)
            expected[i] = tiles_block(level, rays[i]);
        expect_tile_answers(level, rays, expected);
        level.elements[tile] = 0;
    }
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

// A shallow ray is within a step of two rows for many columns, and may enter both before a window starts.
// Each ray passes within three steps of a corner of one of the few solid tiles.
TEST(Tiles, LongGrazingRaysMatchBruteForce) {
    support::Random random(9);
    std::size_t total = 0, blocked_count = 0;
    for (std::size_t n = 0; n < support::scaled(40, 6) && !HasFailure(); ++n) {
        const bool steep = n % 2 == 0;
        Tiles level = blank_level<std::uint8_t>({steep ? 40U : 400U, steep ? 400U : 40U});
        std::pair<int, int> solid[6];
        for (auto& [u, v] : solid) {
            u = random.between(100, 299);
            v = random.between(0, 39);
            (steep ? level.at(v, u) : level.at(u, v)) = 1;
        }
        std::vector<Ray<2>> rays(800);
        std::vector<bool> expected;
        for (Ray<2>& ray : rays) {
            const auto [u, v] = solid[random.below(6)];
            const int corner_u = 256 * (u + random.between(0, 1)),
                      corner_v = 256 * (v + random.between(0, 1));
            const int before = random.between(1, 40'000), after = random.between(1, 40'000);
            const int most = 1 << random.between(1, 12), rise = random.between(-most, most);
            const auto end = [&](int run) {
                const int height = corner_v + rise * run / (before + after) + random.between(-2, 2);
                const sl::Vec2 p{static_cast<float>(corner_u + run) / 256, static_cast<float>(height) / 256};
                return steep ? sl::Vec2{p.y, p.x} : p;
            };
            ray = {end(-before), end(after)};
            expected.push_back(tiles_block(level, ray));
            blocked_count += expected.back() ? 1U : 0U;
        }
        total += rays.size();
        expect_tile_answers(level, rays, expected);
    }
    EXPECT_GT(std::min(blocked_count, total - blocked_count), total / 10);
}

TEST(Tiles, FansMatchLoneRaysAndBruteForce) {
    support::Random random(8);
    for (std::size_t n = 0; n < support::scaled(30, 6) && !HasFailure(); ++n) {
        const sl::GroundGrid grid{
            2 + random.below(n % 3 == 0 ? 300 : 60), 2 + random.below(60), 0.5F, {-7, 3}};
        const Tiles level = draw_tiles(random, grid, 10 + random.below(100));
        sl::TileOccluder tiles;
        ASSERT_OK(tiles.set(grid, level.elements));
        std::vector<Ray<2>> rays(1 + random.below(300));
        for (Ray<2>& ray : rays)
            ray = draw_tile_ray(random, grid, 3);
        expect_fans_to_match<2>(random, tiles, rays,
                                [&](const Ray<2>& ray) { return std::optional(tiles_block(level, ray)); });
    }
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
