// The terrain rule: known answers, and sweeps of awkward rays against exact arithmetic and the stated steps.
#include "occlusion/terrain_oracle.hpp"
#include "support/harness.hpp"

#include <sightlane/terrain.hpp>

namespace grid_cases {
namespace {

/// Both ways round. Rays are given as grid x, grid y, up, in world units.
void expect_terrain_answers(const Heights& level, std::vector<Ray<3>> rays,
                            const std::vector<bool>& expected) {
    sl::TerrainOccluder terrain;
    ASSERT_OK(terrain.set(level.grid, level.elements));
    for (Ray<3>& ray : rays)
        ray = {in_world_order(level.grid, ray.from), in_world_order(level.grid, ray.to)};
    support::on_every_backend([&] {
        for (const bool back : {false, true}) {
            const std::vector<bool> got = blocked<3>(terrain, rays, back);
            for (std::size_t i = 0; i < rays.size(); ++i)
                ASSERT_EQ(got[i], expected[i])
                    << "ray " << i << ": " << rays[i].from.x << ' ' << rays[i].from.y << ' ' << rays[i].from.z
                    << " to " << rays[i].to.x << ' ' << rays[i].to.y << ' ' << rays[i].to.z;
        }
    });
}

/// Five by four points at height 0, but for `peak` at (2, 1).
void expect_terrain_answer(float peak, Ray<3> ray, bool is_blocked) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        Heights level = blank_level<float>({.width = 5, .height = 4, .up = up});
        level.at(2, 1) = peak;
        expect_terrain_answers(level, {ray}, {is_blocked});
    }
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

TEST(Terrain, ACellsDiagonalPlaysNoPart) {
    expect_terrain_answer(4, {{2.1F, 1.9F, 0.5F}, {2.9F, 1.1F, 0.5F}}, false);
    expect_terrain_answer(4, {{2.1F, 1.9F, 0.5F}, {2.9F, 1.1F, -0.5F}}, true);
}

// From the pit, the ray's height at the line x = 3 rounds up to the ground's.
TEST(Terrain, TheHigherEndMayBeTheBuriedOne) {
    expect_terrain_answer(-200, {{2.25F, 1.5F, -100}, {3, 1.5F, -1e-6F}}, true);
    expect_terrain_answer(-200, {{2.25F, 1.5F, -100}, {3, 1.5F, 0}}, false);
}

TEST(Terrain, AnEndMayBeAnyDistanceAway) {
    expect_terrain_answer(4, {{-3e38F, 1, 3.99F}, {3e38F, 1, 3.99F}}, true);
    expect_terrain_answer(4, {{-3e38F, 1, 4.01F}, {3e38F, 1, 4.01F}}, false);
    expect_terrain_answer(4, {{0, 1, 0}, {1e20F, 1, 1.99e20F}}, true);
    expect_terrain_answer(4, {{0, 1, 0}, {1e20F, 1, 2.01e20F}}, false);
    expect_terrain_answer(4, {{-0x3p100F, -0x1p100F, 3.9F}, {0x3p60F, 0x1p60F, 3.9F}}, false);
    expect_terrain_answer(4, {{-0x2p100F, -0x1p100F, 3.9F}, {0x2p60F, 0x1p60F, 3.9F}}, true);
    expect_terrain_answer(1e37F, {{1.97F, 1, 0}, {3, 1, 3e38F}}, true);
    expect_terrain_answer(1e37F, {{1.9F, 1, 0}, {3, 1, 3e38F}}, false);
}

TEST(Terrain, AllIsClearOutsideTheGrid) {
    expect_terrain_answer(0, {{-1, -1e-30F, -5}, {9, -1e-30F, -5}}, false);
    expect_terrain_answer(0, {{-1, 0, -5}, {9, 0, -5}}, true);
    expect_terrain_answer(0, {{-1, 1, 1}, {1, -1, -2}}, true);
    expect_terrain_answer(0, {{2, 2, 1}, {8, 2, -1}}, false);
    expect_terrain_answer(0, {{2, 2, 1}, {5, 2, -1}}, true);
}

TEST(Terrain, FlatGroundHidesNothingOnItAndAllUnderIt) {
    support::Random random(3);
    for (std::size_t n = 0; n < support::scaled(60, 6); ++n) {
        Heights level = blank_level<float>(draw_grid(random, 30));
        const float ground = random.any_magnitude(-100, 100);
        std::fill(level.elements.begin(), level.elements.end(), ground);
        const auto end = [&](float height) {
            const auto place = [&](std::uint32_t size) {
                return 0.25F + static_cast<float>(random.below(4 * size - 5)) / 4;
            };
            const float x = place(level.grid.width);
            const sl::Vec2 p = position_of(level.grid, x, place(level.grid.height));
            return sl::Vec3{nudged(random, p.x), nudged(random, p.y), height};
        };
        std::vector<Ray<3>> rays;
        std::vector<bool> expected;
        for (int i = 0; i < 300; ++i) {
            expected.push_back(random.one_in(2));
            const float other = ground + std::abs(random.any_magnitude(-100, 100));
            rays.push_back(
                {end(expected.back() ? std::nextafter(ground, -sl::unlimited) : ground), end(other)});
        }
        expect_terrain_answers(level, rays, expected);
    }
}

/// Whole heights: rough, in terraces, or flat with spikes.
Heights draw_heights(support::Random& random, const sl::GroundGrid& grid) {
    Heights level = blank_level<float>(grid);
    const std::uint32_t kind = random.below(3);
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x) {
            const std::uint32_t spike = random.one_in(30) ? 8 : 0;
            level.at(x, y) = static_cast<float>(kind == 0   ? random.below(9)
                                                : kind == 1 ? (x / 3 + y / 2) % 9
                                                            : spike);
        }
    return level;
}

/// Many are along lines or diagonals, or through points. They start at most `beyond` cells off the grid.
std::pair<LatticePoint, LatticePoint> draw_lattice_ray(support::Random& random, const sl::GroundGrid& grid,
                                                       int beyond) {
    constexpr int units[] = {1, 8, 16, 16};
    const int unit = units[random.below(4)], reach = (random.one_in(2) ? 3 : 40) * 16 / unit;
    const auto place = [&](std::uint32_t size) {
        return std::int64_t{unit} *
               random.between(-beyond * 16 / unit, (static_cast<int>(size) - 1 + beyond) * 16 / unit);
    };
    const int shared = random.between(-reach, reach);
    const auto step = [&] {
        return unit * (random.one_in(5) ? 0 : random.one_in(3) ? shared : random.between(-reach, reach));
    };
    const LatticePoint a{place(grid.width), place(grid.height), random.between(-1, 11)};
    return {a, {a[0] + step(), a[1] + step(), random.between(-1, 11)}};
}

// A clearance that is not zero is at least 1 / (16 * 640) here. A crossing's place errs by less than 2^-17
// cells, on slopes of at most 8, so only a ray that grazes the ground could go either way.
TEST(Terrain, MatchesExactArithmeticOnALattice) {
    support::Random random(1);
    std::size_t counts[2] = {};
    for (std::size_t n = 0; n < support::scaled(300, 10) && !HasFailure(); ++n) {
        sl::GroundGrid grid = draw_grid(random, 32);
        grid.cell_size = std::ldexp(1.0F, random.between(-100, 100));
        grid.origin = {static_cast<float>(random.between(-90, 90)) * grid.cell_size, -3.5F * grid.cell_size};
        const float rise = std::ldexp(1.0F, random.between(-100, 100));
        Heights level = draw_heights(random, grid);
        const auto position = [&](LatticePoint p) {
            const sl::Vec2 xy =
                position_of(grid, static_cast<float>(p[0]) / 16, static_cast<float>(p[1]) / 16);
            return sl::Vec3{xy.x, xy.y, static_cast<float>(p[2]) * rise};
        };
        std::vector<Ray<3>> rays;
        std::vector<bool> expected;
        for (std::uint32_t left = 1 + random.below(900); left != 0; --left) {
            const auto [a, b] = draw_lattice_ray(random, grid, 2);
            const int clearance = least_clearance(level, a, b);
            if (a == b || clearance == 0)
                continue;
            rays.push_back({position(a), position(b)});
            expected.push_back(clearance < 0);
            ++counts[clearance < 0 ? 1 : 0];
        }
        for (float& height : level.elements)
            height *= rise;
        expect_terrain_answers(level, rays, expected);
    }
    EXPECT_GT(4 * std::min(counts[0], counts[1]), std::max(counts[0], counts[1]));
}

/// Rays over the grid whose ends are on the lattice or a float off it, and the stated steps' answers.
void draw_stated_rays(support::Random& random, const Heights& level, std::vector<Ray<3>>& rays,
                      std::vector<bool>& expected) {
    const auto position = [&](LatticePoint p) {
        const sl::Vec2 xy =
            position_of(level.grid, static_cast<float>(p[0]) / 16, static_cast<float>(p[1]) / 16);
        return sl::Vec3{nudged(random, xy.x), nudged(random, xy.y), nudged(random, static_cast<float>(p[2]))};
    };
    const auto place = [&](sl::Vec3 p) { return ground_place(level.grid, in_world_order(level.grid, p)); };
    for (int i = 0; i < 2000; ++i) {
        const auto [a, b] = draw_lattice_ray(random, level.grid, 0);
        const Ray<3> ray{position(a), position(b)};
        if (a != b && is_over(level.grid, place(ray.from)) && is_over(level.grid, place(ray.to))) {
            rays.push_back(ray);
            expected.push_back(stated_steps_block(level, place(ray.from), place(ray.to)));
        }
    }
}

TEST(Terrain, FollowsTheStatedStepsToTheBit) {
    support::Random random(2);
    for (std::size_t n = 0; n < support::scaled(200, 10) && !HasFailure(); ++n) {
        const sl::GroundGrid longest[] = {{sl::max_grid_side, 5}, {5, sl::max_grid_side}};
        const Heights level = draw_heights(random, n < 2 ? longest[n] : draw_grid(random, 70));
        std::vector<Ray<3>> rays;
        std::vector<bool> expected;
        draw_stated_rays(random, level, rays, expected);
        ASSERT_GT(rays.size(), 20U);
        expect_terrain_answers(level, rays, expected);
    }
}

// The middle line rises from 0 to 1, so each level ray is within a rounding of the ground there, and its
// answer depends on which end comes first.
TEST(Terrain, LevelRaysThatGrazeTheGroundAreSymmetric) {
    const Heights level{{3, 2}, {-9, 0, -9, -9, 1, -9}};
    support::Random random(7);
    std::vector<Ray<3>> rays;
    std::vector<bool> expected;
    for (int i = 0; i < 500; ++i) {
        const sl::Vec2 a{random.positive(0), random.positive(0)},
            b{1 + random.positive(0), random.positive(0)};
        const float height = nudged(random, a.y + (1 - a.x) / (b.x - a.x) * (b.y - a.y));
        rays.push_back({{a.x, a.y, height}, {b.x, b.y, height}});
        expected.push_back(stated_steps_block(level, {a.x, a.y, height}, {b.x, b.y, height}));
    }
    expect_terrain_answers(level, rays, expected);
}

TEST_ON_EVERY_BACKEND(Terrain, ChangesInPlaceCountAtOnce) {
    support::Random random(4);
    Heights level = draw_heights(random, {.width = 37, .height = 21, .up = sl::UpAxis::z});
    sl::TerrainOccluder terrain;
    const sl::Occluders3 walls = terrain;
    ASSERT_OK(terrain.set(level.grid, level.elements));
    for (std::size_t round = 0; round < support::scaled(20, 4); ++round) {
        for (int change = 0; change < 300; ++change) {
            const std::uint32_t x = random.below(37), y = random.below(21);
            ASSERT_EQ(terrain.height(x, y), level.at(x, y));
            level.at(x, y) = random.positive(3);
            ASSERT_OK(terrain.set_height(x, y, level.at(x, y)));
        }
        std::vector<Ray<3>> rays;
        std::vector<bool> expected;
        draw_stated_rays(random, level, rays, expected);
        ASSERT_EQ(blocked<3>(walls, rays), expected);
    }
}

} // namespace
} // namespace grid_cases
