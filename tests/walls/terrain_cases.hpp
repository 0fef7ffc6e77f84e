// What the terrain's tests share: levels, rays, and a check of the library's answers.
#pragma once

#include "support/harness.hpp"
#include "walls/terrain_oracle.hpp"

namespace grid_cases {

inline constexpr sl::CellSplit both_splits[] = {sl::CellSplit::rising, sl::CellSplit::falling};

/// Rays, and whether each is blocked, where that is known.
struct TerrainTrial {
    /// The ray is given as grid x, grid y and up, in world units.
    void add(const sl::GroundGrid& grid, Ray<3> ray, std::optional<bool> is_blocked) {
        rays.push_back({in_world_order(grid, ray.from), in_world_order(grid, ray.to)});
        expected.push_back(is_blocked);
    }

    [[nodiscard]] std::size_t count(bool is_blocked) const {
        return static_cast<std::size_t>(std::ranges::count(expected, std::optional(is_blocked)));
    }

    /// Every ray, known or not, must get one answer: both ways round, in small calls, and on every back end.
    void check(const Heights& level, sl::CellSplit split) const {
        sl::TerrainOccluder terrain;
        ASSERT_OK(terrain.set(level.grid, level.elements, split));
        const std::vector<bool> got = blocked<3>(terrain, rays);
        for (std::size_t i = 0; i < rays.size(); ++i)
            ASSERT_EQ(got[i], expected[i].value_or(got[i]))
                << "split " << static_cast<int>(split) << ", ray " << i << ": " << rays[i].from.x << ' '
                << rays[i].from.y << ' ' << rays[i].from.z << " to " << rays[i].to.x << ' ' << rays[i].to.y
                << ' ' << rays[i].to.z;
        support::on_every_backend([&] {
            ASSERT_EQ(blocked<3>(terrain, rays, true), got);
            ASSERT_EQ(blocked_in_small_calls<3>(terrain, rays), got);
        });
    }

    std::vector<Ray<3>> rays;
    std::vector<std::optional<bool>> expected;
};

/// From 0 to 8 times `unit`: rough, in terraces, flat with spikes, or with dykes along either diagonal.
inline Heights draw_heights(support::Random& random, const sl::GroundGrid& grid, float unit = 1) {
    Heights level = blank_level<float>(grid);
    const std::uint32_t kind = random.below(5);
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x) {
            const std::uint32_t heights[] = {random.below(9), (x / 3 + y / 2) % 9,
                                             random.one_in(30) ? 8U : 0U, (x + y) % 7 == 0 ? 8U : 0U,
                                             (x + 6 * y) % 7 == 0 ? 8U : 0U};
            level.at(x, y) = static_cast<float>(heights[kind]) * unit;
        }
    return level;
}

/// In the world's order. Many run along lines or diagonals, or through points, or a float off them. They
/// start at most `beyond` cells off the grid, at heights from -1 to 11 times `unit`.
inline Ray<3> draw_terrain_ray(support::Random& random, const sl::GroundGrid& grid, int beyond,
                               float unit = 1) {
    constexpr int parts_of_a_cell[] = {1, 1, 2, 16, 512};
    const int parts = parts_of_a_cell[random.below(5)], reach = (random.one_in(4) ? 30 : 3) * parts;
    const auto place = [&](std::uint32_t size) {
        return random.between(-beyond * parts, (static_cast<int>(size) - 1 + beyond) * parts);
    };
    const int shared = random.between(-reach, reach);
    const auto step = [&] {
        const int steps[] = {
            0, shared, shared, -shared, random.between(-reach, reach), random.between(-reach, reach)};
        return steps[random.below(6)];
    };
    const auto position = [&](int x, int y) {
        const auto whole = static_cast<float>(parts);
        const sl::Vec2 p = position_of(grid, static_cast<float>(x) / whole, static_cast<float>(y) / whole);
        const auto height = static_cast<float>(random.between(-parts, 11 * parts));
        return in_world_order(grid, {nudged(random, p.x), nudged(random, p.y), height / whole * unit});
    };
    const int from[] = {place(grid.width), place(grid.height)}, to[] = {from[0] + step(), from[1] + step()};
    return {position(from[0], from[1]), position(to[0], to[1])};
}

} // namespace grid_cases
