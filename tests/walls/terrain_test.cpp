// The terrain rule: known answers, and sweeps of awkward rays against triangles in doubles.
#include "walls/grid_fans.hpp"
#include "walls/terrain_cases.hpp"

namespace grid_cases {
namespace {

/// With each up axis. The ray is given as grid x, grid y, up.
void expect_on_terrain(Heights level, sl::CellSplit split, Ray<3> ray, bool is_blocked) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        level.grid.up = up;
        TerrainTrial trial;
        trial.add(level.grid, ray, is_blocked);
        trial.check(level, split);
    }
}

/// Five by four points at height 0, but for `peak` at (2, 1).
Heights lone_peak(float peak) {
    Heights level = blank_level<float>({.width = 5, .height = 4});
    level.at(2, 1) = peak;
    return level;
}

void expect_terrain_answer(float peak, Ray<3> ray, bool is_blocked) {
    for (const sl::CellSplit split : both_splits)
        expect_on_terrain(lone_peak(peak), split, ray, is_blocked);
}

TEST(Terrain, StraightDownThroughTheGroundIsBlocked) {
    for (const float x : {0.0F, 1.0F, 1.5F, 4.0F})
        for (const float y : {0.0F, 2.0F, 2.5F, 3.0F}) {
            expect_terrain_answer(0, {{x, y, 1}, {x, y, -1}}, true);
            expect_terrain_answer(0, {{x, y, 3e38F}, {x, y, -3e38F}}, true);
            expect_terrain_answer(0, {{x, y, 1}, {x, y, 0}}, false);
        }
    expect_terrain_answer(0, {{4.001F, 1, 1}, {4.001F, 1, -1}}, false);
}

TEST(Terrain, HeightsAreLinearAlongALine) {
    expect_terrain_answer(4, {{0, 1, 3.99F}, {4, 1, 3.99F}}, true);
    expect_terrain_answer(4, {{0, 1, 4}, {4, 1, 4}}, false);
    expect_terrain_answer(4, {{0, 1.75F, 0.99F}, {4, 1.75F, 0.99F}}, true);
    expect_terrain_answer(4, {{0, 1.75F, 1}, {4, 1.75F, 1}}, false);
}

TEST(Terrain, ARayWithinACellMeetsItsDiagonal) {
    const Ray<3> under{{2.1F, 1.9F, 1.99F}, {2.9F, 1.1F, 1.99F}},
        over{{2.1F, 1.9F, 2.01F}, {2.9F, 1.1F, 2.01F}};
    expect_on_terrain(lone_peak(4), sl::CellSplit::rising, under, true);
    expect_on_terrain(lone_peak(4), sl::CellSplit::rising, over, false);
    expect_on_terrain(lone_peak(4), sl::CellSplit::falling, under, false);
}

TEST(Terrain, ADykeAlongTheSplitHasNoGaps) {
    Heights rising = blank_level<float>({8, 8}), falling = rising;
    for (int i = 0; i < 8; ++i)
        rising.at(i, i) = falling.at(i, 7 - i) = 10;
    expect_on_terrain(rising, sl::CellSplit::rising, {{1, 6, 1.7F}, {6, 1, 1.7F}}, true);
    expect_on_terrain(falling, sl::CellSplit::falling, {{1, 1, 1.7F}, {6, 6, 1.7F}}, true);
    // Across the split it is a row of peaks, as the engine draws it.
    expect_on_terrain(rising, sl::CellSplit::falling, {{1, 6, 1.7F}, {6, 1, 1.7F}}, false);
    expect_on_terrain(falling, sl::CellSplit::rising, {{1, 1, 1.7F}, {6, 6, 1.7F}}, false);

    support::Random random(5);
    TerrainTrial over_rising, over_falling;
    for (std::size_t n = 0; n < support::scaled(2000, 100); ++n) {
        const auto side = [&] { return nudged(random, static_cast<float>(random.between(1, 47)) / 16); };
        const Ray<3> ray{{side(), 7 - side(), 9.99F}, {7 - side(), side(), 9.99F}};
        over_rising.add(rising.grid, ray, true);
        over_falling.add(falling.grid, {{7 - ray.from.x, ray.from.y, 9.99F}, {7 - ray.to.x, ray.to.y, 9.99F}},
                         true);
    }
    over_rising.check(rising, sl::CellSplit::rising);
    over_falling.check(falling, sl::CellSplit::falling);
}

TEST_ON_EVERY_BACKEND(Terrain, CellsRiseByDefault) {
    const float heights[] = {10, 0, 0, 10};
    sl::TerrainOccluder terrain;
    ASSERT_OK(terrain.set({2, 2}, heights));
    EXPECT_TRUE(blocked<3>(terrain, {{{0, 1.7F, 1}, {1, 1.7F, 0}}})[0]);
}

TEST(Terrain, AnEyeInsideASlopeIsBuried) {
    const Heights level{{4, 2, 8}, {0, 0, 100, 100, 0, 0, 100, 100}};
    for (const sl::CellSplit split : both_splits) {
        expect_on_terrain(level, split, {{14, 4, 10}, {2, 4, 10}}, true);
        expect_on_terrain(level, split, {{14, 4, 74.99F}, {2, 4, 200}}, true);
        expect_on_terrain(level, split, {{14, 4, 75}, {2, 4, 10}}, false);
    }
}

// At the cell's centre the rising split has the height 2, and the falling one 0.
TEST(Terrain, AnEndBetweenTheSplitsIsRaisedToTheGround) {
    for (const float height : {0.0F, 1.0F, 2.0F}) {
        expect_terrain_answer(4, {{2.5F, 1.5F, height}, {4, 3, 0.1F}}, false);
        expect_terrain_answer(4, {{2.5F, 1.5F, height}, {1.5F, 0.5F, 5}}, true);
    }
    expect_terrain_answer(4, {{2.5F, 1.5F, -0.001F}, {2.5F, 1.5F, 9}}, true);
}

TEST(Terrain, AnEndIsRaisedBeforeItsRayIsCutAtTheGridsEdge) {
    const Heights level{{2, 2}, {4, 0, 0, 4}};
    expect_on_terrain(level, sl::CellSplit::rising, {{0.5F, 0.5F, 0}, {0.5F, 9, 5}}, false);
}

TEST(Terrain, TheHigherEndMayBeTheBuriedOne) {
    expect_terrain_answer(-200, {{2.25F, 1, -100}, {3, 1, -0.01F}}, true);
    expect_terrain_answer(-200, {{2.25F, 1, -100}, {3, 1, 0}}, false);
}

TEST(Terrain, AnEndMayBeAnyDistanceAway) {
    expect_terrain_answer(4, {{-3e38F, 1, 3.99F}, {3e38F, 1, 3.99F}}, true);
    expect_terrain_answer(4, {{-3e38F, 1, 4.01F}, {3e38F, 1, 4.01F}}, false);
    expect_terrain_answer(4, {{0, 1, 0}, {1e20F, 1, 1.99e20F}}, true);
    expect_terrain_answer(4, {{0, 1, 0}, {1e20F, 1, 2.01e20F}}, false);
    expect_terrain_answer(4, {{-0x3p100F, -0x1p100F, 3.9F}, {0x3p60F, 0x1p60F, 3.9F}}, false);
    expect_terrain_answer(4, {{-0x2p100F, -0x1p100F, 3.9F}, {0x2p60F, 0x1p60F, 3.9F}}, true);
    expect_terrain_answer(1e37F, {{0, 1, 0}, {61, 1, 3e38F}}, true);
    expect_terrain_answer(1e37F, {{0, 1, 0}, {59, 1, 3e38F}}, false);
}

TEST(Terrain, AllIsClearOutsideTheGrid) {
    expect_terrain_answer(0, {{-1, -1e-30F, -5}, {9, -1e-30F, -5}}, false);
    expect_terrain_answer(0, {{-1, 0, -5}, {9, 0, -5}}, true);
    expect_terrain_answer(0, {{-1, 1, 1}, {1, -1, -2}}, true);
    expect_terrain_answer(0, {{2, 2, 1}, {8, 2, -1}}, false);
    expect_terrain_answer(0, {{2, 2, 1}, {5, 2, -1}}, true);
}

// An end may be 2^-20 of the largest coordinate, plus that of the height, under flat ground.
TEST(Terrain, FlatGroundHidesNothingOnItAndAllBelowTheMargin) {
    support::Random random(3);
    for (std::size_t n = 0; n < support::scaled(60, 6); ++n) {
        Heights level = blank_level<float>(draw_grid(random, 30));
        const sl::GroundGrid& grid = level.grid;
        const float ground = random.one_in(3) ? 0 : random.any_magnitude(-100, 100);
        std::fill(level.elements.begin(), level.elements.end(), ground);
        const sl::Vec2 last =
            position_of(grid, static_cast<float>(grid.width - 1), static_cast<float>(grid.height - 1));
        const float margin =
            0x1p-20F * (std::max({-grid.origin.x, -grid.origin.y, last.x, last.y}) + std::abs(ground));
        const auto end = [&](float height) {
            const auto place = [&](std::uint32_t size) {
                return 0.25F + static_cast<float>(random.below(4 * size - 5)) / 4;
            };
            const float x = place(grid.width);
            const sl::Vec2 p = position_of(grid, x, place(grid.height));
            return sl::Vec3{nudged(random, p.x), nudged(random, p.y), height};
        };
        TerrainTrial trial;
        for (std::size_t i = 0; i < 300; ++i) {
            constexpr float depths[] = {0, 0.7F, 1.3F};
            const float other = ground + std::abs(random.any_magnitude(-100, 100));
            trial.add(grid, {end(ground - depths[i % 3] * margin), end(other)}, i % 3 == 2);
        }
        trial.check(level, both_splits[n % 2]);
    }
}

TEST(Terrain, MatchesTrianglesInDoubles) {
    support::Random random(1);
    std::size_t clear = 0, hidden = 0, all = 0;
    for (std::size_t n = 0; n < support::scaled(200, 10) && !HasFailure(); ++n) {
        const sl::GroundGrid longest[] = {{sl::max_grid_side, 5}, {5, sl::max_grid_side}};
        const sl::GroundGrid grid = n < 2 ? longest[n] : draw_grid(random, 32);
        const float unit = std::ldexp(grid.cell_size, random.between(-3, 5));
        const Heights level = draw_heights(random, grid, unit);
        const sl::CellSplit split = both_splits[random.below(2)];
        const TerrainOracle oracle(level, split);
        TerrainTrial trial;
        for (std::uint32_t left = 1 + random.below(600); left != 0; --left) {
            trial.rays.push_back(draw_terrain_ray(random, grid, random.one_in(3) ? 2 : 0, unit));
            trial.expected.push_back(oracle.blocks(trial.rays.back()));
        }
        trial.check(level, split);
        clear += trial.count(false);
        hidden += trial.count(true);
        all += trial.rays.size();
    }
    EXPECT_GT(std::min(clear, hidden), all / 8);
    EXPECT_GT(clear + hidden, all * 3 / 4);
}

TEST(Terrain, FansMatchLoneRaysAndTheTriangles) {
    support::Random random(8);
    for (std::size_t n = 0; n < support::scaled(16, 4) && !HasFailure(); ++n) {
        const sl::GroundGrid grid{2 + random.below(24), 2 + random.below(24)};
        const Heights level = draw_heights(random, grid);
        sl::TerrainOccluder terrain;
        ASSERT_OK(terrain.set(grid, level.elements, both_splits[n % 2]));
        std::vector<Ray<3>> rays(1 + random.below(200));
        for (Ray<3>& ray : rays)
            ray = draw_terrain_ray(random, grid, 1);
        const TerrainOracle oracle(level, both_splits[n % 2]);
        expect_fans_to_match<3>(random, terrain, rays, [&](const Ray<3>& ray) { return oracle.blocks(ray); });
    }
}

// The middle line rises from 0 to 1, so each level ray is within a rounding of the ground there, and its
// answer depends on which end comes first.
TEST(Terrain, LevelRaysThatGrazeTheGroundAreSymmetric) {
    const Heights level{{3, 2}, {-9, 0, -9, -9, 1, -9}};
    support::Random random(7);
    TerrainTrial trial;
    for (int i = 0; i < 500; ++i) {
        const sl::Vec2 a{random.positive(0), random.positive(0)},
            b{1 + random.positive(0), random.positive(0)};
        const float height = nudged(random, a.y + (1 - a.x) / (b.x - a.x) * (b.y - a.y));
        trial.add(level.grid, {{a.x, a.y, height}, {b.x, b.y, height}}, std::nullopt);
    }
    trial.check(level, sl::CellSplit::rising);
}

// A crossing there may round to just off the grid, where the ground must be no higher.
TEST(Terrain, ARayAlongTheGridsEdgeClearsDeepGround) {
    support::Random random(9);
    const Heights level{{30, 30}, std::vector<float>(900, -1e6F)};
    for (const sl::CellSplit split : both_splits) {
        TerrainTrial trial;
        for (int i = 0; i < 400; ++i) {
            const float edge = i % 2 == 0 ? 0 : 29, a = 29 * random.positive(0), b = 29 * random.positive(0);
            const float off = i % 2 == 0 ? random.positive(-20) : nudged(random, 28.999998F);
            const Ray<3> along_x{{a, edge, -1e6F}, {b, off, -1e6F}},
                along_y{{edge, a, -1e6F}, {off, b, -1e6F}};
            trial.add(level.grid, i % 4 < 2 ? along_x : along_y, false);
        }
        trial.check(level, split);
    }
}

} // namespace
} // namespace grid_cases
