// Tile centres that lie exactly on a cone's outline, against whole-number arithmetic.
#include "fog/fog_cases.hpp"

#include <numbers>

namespace fog_test {
namespace {

/// For a viewer in the middle of an open square, whether just the offsets that pass `holds(x, y)` are lit.
template <class Holds>
bool lights_just(const sl::TileFog& fog, Holds holds) {
    const int side = static_cast<int>(fog.grid().width);
    const sl::MaskView lit = fog.visible();
    for (int i = 0; i < side * side; ++i)
        if (lit[static_cast<std::size_t>(i)] != holds(i % side - side / 2, i / side - side / 2))
            return false;
    return true;
}

sl::TileOccluder open_square(std::uint32_t side, float cell) {
    const float corner = -0.5F * static_cast<float>(side) * cell;
    return occluder_of(grid_cases::blank_level<std::uint8_t>({side, side, cell, {corner, corner}}));
}

TEST_ON_EVERY_BACKEND(FogOutline, CellsOfOnePointTwoAndARangeOf18Light709Tiles) {
    sl::TileFog fog;
    ASSERT_OK(fog.update(open_square(41, 1), {0, 0}, {1, 0}, all_round(15)));
    EXPECT_EQ(fog.visible().count(), 709U);
    ASSERT_OK(fog.update(open_square(41, 1.2F), {0, 0}, {1, 0}, all_round(18)));
    EXPECT_EQ(fog.visible().count(), 709U);
}

// The second and third updates use the cache, whose patches grow at 8, 16 and 24 tiles.
TEST_ON_EVERY_BACKEND(FogOutline, ACentreAtTheRangeOrTheNearRadiusIsLitWithAnyCellSize) {
    support::Random random(23);
    for (std::size_t round = 0; round < support::scaled(400, 10); ++round) {
        const double cell = random.between(1, 999) * (random.one_in(2) ? 0.01 : 1e-20);
        const int along = random.one_in(2) ? 8 * random.between(1, 4) : random.between(1, 32);
        const int across = random.one_in(2) ? 0 : random.between(0, 12);
        const int squared = along * along + across * across;
        const auto radius = static_cast<float>(std::sqrt(squared) * cell);
        const sl::TileOccluder tiles = open_square(73, static_cast<float>(cell));
        sl::ConeBuffer cone;
        ASSERT_OK(cone.push_back(round % 2 == 0 ? all_round(radius)
                                                : sl::Cone::from_fov_degrees(0).with_near_radius(radius)));
        sl::TileFog fog;
        for (int frame = 0; frame < 3; ++frame) {
            ASSERT_OK(fog.update(tiles, {0, 0}, {1, 0}, frame == 0 ? sl::ConeIn(cone[0]) : sl::ConeIn(cone)));
            ASSERT_TRUE(lights_just(fog, [&](int x, int y) { return x * x + y * y <= squared; }))
                << "cell " << cell << ", radius " << radius;
        }
    }
}

TEST_ON_EVERY_BACKEND(FogOutline, ALongRangeOfWholeTilesReachesNoFarther) {
    for (const float cell : {1.0F, 1.2F, 0.3F}) {
        const Tiles level = grid_cases::blank_level<std::uint8_t>({2010, 2, cell});
        sl::TileFog fog;
        ASSERT_OK(fog.update(occluder_of(level), {0, 0}, {1, 0}, all_round(2000 * cell)));
        EXPECT_EQ(fog.visible().count(), 2001U + 2000U);
    }
}

// Each cone has one edge along an axis or a diagonal. The forward is rounded, as a game's is.
TEST_ON_EVERY_BACKEND(FogOutline, ACentreOnTheEdgeOfTheAngleIsDarkWithAnyForward) {
    constexpr int ways[][2] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    const sl::TileOccluder tiles = open_square(81, 1);
    sl::TileFog fog;
    for (int way = 0; way < 8; ++way)
        for (const int degrees : {10, 60, 90, 120, 170, 180, 270, 350})
            for (const float length : {1.0F, 0.3F, 7.1F})
                for (const float range : {20.0F, 40.0F}) {
                    const double middle = (45 * way + degrees / 2.0) * std::numbers::pi / 180;
                    const sl::Vec2 forward{length * static_cast<float>(std::cos(middle)),
                                           length * static_cast<float>(std::sin(middle))};
                    ASSERT_OK(fog.update(tiles, {0, 0}, forward,
                                         sl::Cone::from_fov_degrees(static_cast<float>(degrees), range)));
                    const auto is_lit = [&](int x, int y) {
                        const int tile = (40 + y) * 81 + 40 + x;
                        return fog.visible()[static_cast<std::size_t>(tile)];
                    };
                    const auto [x, y] = ways[way];
                    for (int steps = 1; steps <= 40; ++steps)
                        ASSERT_FALSE(is_lit(steps * x, steps * y))
                            << way << ", " << degrees << ", " << length;
                    ASSERT_TRUE(is_lit(13 * x - y, 13 * y + x));
                }
}

TEST_ON_EVERY_BACKEND(FogOutline, TheNarrowestConeSeesDeadAhead) {
    sl::TileFog fog;
    ASSERT_OK(fog.update(open_square(81, 1), {0, 0}, {0.3F, 0.3F}, sl::Cone::from_fov_degrees(0.01F)));
    EXPECT_TRUE(lights_just(fog, [](int x, int y) { return x == y && x >= 0; }));
}

} // namespace
} // namespace fog_test
