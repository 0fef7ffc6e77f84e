// Awkward levels and rays for the tests of tiles, and a check of every path that a ray can take.
#pragma once

#include "support/harness.hpp"
#include "walls/tile_oracle.hpp"

#include <sightlane/tiles.hpp>

namespace grid_cases {

inline sl::TileOccluder occluder_for(const Tiles& level) {
    sl::TileOccluder tiles;
    EXPECT_OK(tiles.set(level.grid, level.elements));
    return tiles;
}

/// Both ways round, in 2D and as columns with either axis up.
inline void expect_tile_answers(const Tiles& level, const std::vector<Ray<2>>& rays,
                                const std::vector<bool>& expected) {
    const auto compare = [&](const std::vector<bool>& got) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            ASSERT_EQ(got[i], expected[i]) << std::hexfloat << "ray " << i << ": " << rays[i].from.x << ' '
                                           << rays[i].from.y << " to " << rays[i].to.x << ' ' << rays[i].to.y;
    };
    const sl::TileOccluder tiles = occluder_for(level);
    std::vector<Ray<3>> raised;
    for (const Ray<2>& ray : rays)
        raised.push_back({in_world_order(level.grid, {ray.from.x, ray.from.y, -1e30F}),
                          in_world_order(level.grid, {ray.to.x, ray.to.y, 7})});
    support::on_every_backend([&] {
        compare(blocked<2>(tiles, rays));
        compare(blocked<2>(tiles, rays, true));
        compare(blocked_in_small_calls<2>(tiles, rays));
        compare(blocked<3>(tiles, raised));
    });
}

/// About one solid tile in `sparseness`: scattered, or on a lattice whose tiles share corners.
inline Tiles draw_tiles(support::Random& random, const sl::GroundGrid& grid, std::uint32_t sparseness) {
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
inline Ray<2> draw_tile_ray(support::Random& random, const sl::GroundGrid& grid, int reach) {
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

} // namespace grid_cases
