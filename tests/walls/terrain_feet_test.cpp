// Points that a game has put on the ground: they are seen, and raising them shows nothing else.
#include "walls/terrain_cases.hpp"

namespace grid_cases {
namespace {

enum class Sampling { rising, falling, bilinear };

/// As a game finds it: in floats, and with a place that rounds unlike the library's.
float sampled_height(const Heights& level, sl::Vec2 position, Sampling sampling) {
    const sl::GroundGrid& grid = level.grid;
    const float per_cell = 1 / grid.cell_size;
    const float u = (position.x - grid.origin.x) * per_cell, v = (position.y - grid.origin.y) * per_cell;
    const std::int64_t i = nearest_cell(u, grid.width), k = nearest_cell(v, grid.height);
    const float x = u - static_cast<float>(i), y = v - static_cast<float>(k);
    const float a = level.at(i, k), b = level.at(i + 1, k), c = level.at(i, k + 1),
                d = level.at(i + 1, k + 1);
    if (sampling == Sampling::rising)
        return x > y ? a + x * (b - a) + y * (d - b) : a + y * (c - a) + x * (d - c);
    if (sampling == Sampling::falling)
        return x + y < 1 ? a + x * (b - a) + y * (c - a) : d + (1 - x) * (c - d) + (1 - y) * (b - d);
    const float front = a + x * (b - a), back = c + x * (d - c);
    return front + y * (back - front);
}

/// On a point, on a line or a diagonal, or anywhere.
sl::Vec2 draw_foot_place(support::Random& random, const sl::GroundGrid& grid) {
    const auto x = static_cast<float>(random.below(grid.width)),
               y = static_cast<float>(random.below(grid.height));
    const float part = random.positive(0), other = random.positive(0);
    const sl::Vec2 offsets[] = {{0, 0},       {0, 0},           {part, 0},    {0, part},
                                {part, part}, {part, 1 - part}, {part, other}};
    const sl::Vec2 offset = offsets[random.below(7)];
    return {std::min(x + offset.x, static_cast<float>(grid.width - 1)),
            std::min(y + offset.y, static_cast<float>(grid.height - 1))};
}

/// Where the library must see feet: the designer's own ray is clear, to the place where they were meant to
/// be.
TerrainTrial draw_feet_in_sight(support::Random& random, const Heights& level, sl::CellSplit split,
                                float unit) {
    const sl::GroundGrid& grid = level.grid;
    const TerrainOracle oracle(level, split);
    TerrainTrial trial;
    for (int i = 0; i < 300; ++i) {
        const sl::Vec2 at = draw_foot_place(random, grid), position = position_of(grid, at.x, at.y);
        ExactPlace foot{at.x, at.y, 0};
        foot[2] = ground_at(level, split, foot);
        const bool on_point = at.x == std::floor(at.x) && at.y == std::floor(at.y);
        const float height = on_point && random.one_in(2)
                                 ? static_cast<float>(foot[2])
                                 : sampled_height(level, position, static_cast<Sampling>(random.below(3)));

        const sl::Vec2 eye_position =
            position_of(grid, at.x + random.symmetric(2), at.y + random.symmetric(2));
        const sl::Vec2 eye_at = place_of(grid, eye_position.x, eye_position.y);
        ExactPlace eye{eye_at.x, eye_at.y, 0};
        if (!is_over(grid, eye))
            continue;
        const float eye_height =
            static_cast<float>(ground_at(level, split, eye)) + unit * (0.5F + random.positive(4));
        eye[2] = eye_height;
        // Rounding the feet's position moves the whole ray, which may then graze a hill on the way.
        const float moved = 0x1p-24F * (std::abs(position.x) + std::abs(position.y)) / grid.cell_size;
        if (oracle.judge(eye, foot, 8 * unit * moved) == std::optional(false))
            trial.add(grid, {{eye_position.x, eye_position.y, eye_height}, {position.x, position.y, height}},
                      false);
    }
    return trial;
}

TEST(TerrainFeet, AreSeenOnAnySlopeAndFarFromTheOrigin) {
    constexpr float cells[] = {1, 0.3F, 0.7F, 2, 100}, origins[] = {0, 0, -7.3F, 1000.1F, -30'000.3F};
    constexpr float slopes[] = {0.01F, 0.4F, 1, 8, 60, 250};
    support::Random random(12);
    std::size_t levels = 0, feet = 0;
    for (; levels < support::scaled(200, 10) && !HasFailure(); ++levels) {
        const float cell = cells[random.below(5)], unit = cell * slopes[random.below(6)] / 8;
        const sl::GroundGrid grid{levels % 10 == 0 ? 3000U : 17U,
                                  12,
                                  cell,
                                  {origins[random.below(5)], origins[random.below(5)]},
                                  random.one_in(2) ? sl::UpAxis::y : sl::UpAxis::z};
        Heights level = draw_heights(random, grid, unit);
        const float base = unit * random.symmetric(random.one_in(4) ? 10 : 3);
        for (float& height : level.elements)
            height += base;
        const sl::CellSplit split = both_splits[random.below(2)];
        const TerrainTrial trial = draw_feet_in_sight(random, level, split, unit);
        trial.check(level, split);
        feet += trial.rays.size();
    }
    EXPECT_GT(feet, 50 * levels);
}

TEST(TerrainFeet, SeeEachOtherOnARamp) {
    support::Random random(13);
    for (std::size_t n = 0; n < support::scaled(40, 4) && !HasFailure(); ++n) {
        const sl::GroundGrid grid{40, 40, 0.7F, {random.symmetric(n % 2 == 0 ? 4 : 14), -14}};
        const sl::Vec2 slope{random.symmetric(random.between(-4, 6)),
                             random.symmetric(random.between(-4, 6))};
        Heights level = blank_level<float>(grid);
        for (int y = 0; y < 40; ++y)
            for (int x = 0; x < 40; ++x)
                level.at(x, y) = slope.x * static_cast<float>(x - 20) + slope.y * static_cast<float>(y - 20);
        const auto foot = [&] {
            const sl::Vec2 at = draw_foot_place(random, grid), p = position_of(grid, at.x, at.y);
            return sl::Vec3{p.x, p.y, sampled_height(level, p, static_cast<Sampling>(random.below(3)))};
        };
        TerrainTrial trial;
        for (int i = 0; i < 300; ++i)
            trial.add(grid, {foot(), foot()}, false);
        trial.check(level, both_splits[random.below(2)]);
    }
}

TEST(TerrainFeet, AKerbHidesThemFarFromTheOrigin) {
    Heights level = blank_level<float>({9, 2, 1, {1e6F, 0}});
    level.at(4, 0) = level.at(4, 1) = 0.01F;
    TerrainTrial trial;
    trial.add(level.grid, {{1e6F, 0.5F, 0}, {1e6F + 8, 0.5F, 0}}, true);
    trial.add(level.grid, {{1e6F, 0.5F, 0}, {1e6F + 8, 0.5F, 0.03F}}, false);
    trial.check(level, sl::CellSplit::rising);
}

TEST(TerrainFeet, AStrayHeightAffectsOnlyItsOwnCells) {
    support::Random random(14);
    for (const sl::CellSplit split : both_splits)
        for (const float stray : {1e6F, -32768.0F, sl::max_terrain_height, -sl::max_terrain_height}) {
            Heights level = draw_heights(random, {20, 20});
            sl::TerrainOccluder terrain;
            ASSERT_OK(terrain.set(level.grid, level.elements, split));
            TerrainTrial trial;
            for (int i = 0; i < 300; ++i)
                if (const Ray<3> ray = draw_terrain_ray(random, level.grid, 0);
                    std::max(ray.from.x, ray.to.x) < 16.99F)
                    trial.rays.push_back(ray);
            for (const bool answer : blocked<3>(terrain, trial.rays))
                trial.expected.emplace_back(answer);
            level.at(18, 10) = stray;
            trial.check(level, split);

            // Feet beside it stay behind a kerb, and an end that is buried beside it stays so.
            level = blank_level<float>({9, 3});
            level.at(0, 1) = stray;
            level.at(4, 1) = 0.01F;
            trial = {};
            trial.add(level.grid, {{1, 1, 0}, {8, 1, 0}}, true);
            trial.add(level.grid, {{1, 1, 0}, {8, 1, 1}}, false);
            trial.add(level.grid, {{1, 1, -0.01F}, {8, 1, 1}}, true);
            trial.check(level, split);
        }
}

} // namespace
} // namespace grid_cases
