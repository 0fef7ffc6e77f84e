// Where tiles meet other things: units that stand against a wall, and doors that are flush with one.
#include "walls/tile_checks.hpp"

#include <sightlane/segments.hpp>

#include <array>

namespace grid_cases {
namespace {

/// In 2D, and in 3D.
void expect_solid_at(const Tiles& level, const std::vector<sl::Vec2>& positions,
                     const std::vector<bool>& expected) {
    const sl::TileOccluder tiles = occluder_for(level);
    sl::Vec2Buffer flat;
    sl::Vec3Buffer raised;
    for (const sl::Vec2 p : positions) {
        flat.push_back(p);
        raised.push_back(in_world_order(level.grid, {p.x, p.y, 3}));
    }
    support::on_every_backend([&] {
        sl::MaskBuffer in_2d(flat.size()), in_3d(flat.size());
        ASSERT_OK(tiles.solid_at(flat, in_2d));
        ASSERT_OK(tiles.solid_at(raised, in_3d));
        for (std::size_t i = 0; i < flat.size(); ++i)
            ASSERT_TRUE(in_2d[i] == expected[i] && in_3d[i] == expected[i]) << flat[i].x << ' ' << flat[i].y;
    });
}

TEST(TileFaces, AUnitAgainstAWallDoesNotSeeThroughIt) {
    for (const float cell : {1.0F, 0.3F, 1.5F}) {
        Tiles level = blank_level<std::uint8_t>({5, 1, cell});
        level.at(2, 0) = 1;
        const auto at = [&](float x) { return position_of(level.grid, x, 0.5F); };
        expect_tile_answers(
            level,
            {{at(2), at(4.5F)}, {at(2), at(0.5F)}, {at(3), at(0.5F)}, {at(3), at(4.5F)}, {at(2), at(3)}},
            {true, false, true, false, true});
        expect_solid_at(level, {at(2), at(2.5F), at(3)}, {false, true, false});
    }
}

TEST(TileFaces, AFaceIsOne512thOfATileDeep) {
    Tiles level = blank_level<std::uint8_t>({5, 1});
    level.at(2, 0) = 1;
    const sl::Vec2 low{2 + 0x1p-9F, 0.5F}, past_low{std::nextafter(low.x, 3.0F), 0.5F};
    const sl::Vec2 high{3 - 0x1p-9F, 0.5F}, past_high{std::nextafter(high.x, 2.0F), 0.5F};
    const sl::Vec2 left{0.5F, 0.5F}, right{4.5F, 0.5F};
    expect_solid_at(level, {low, past_low, past_high, high}, {false, true, true, false});
    expect_tile_answers(level, {{low, right}, {past_low, right}, {past_high, left}, {high, left}},
                        {true, false, false, true});
}

// The unit stops at each corner, on each grid line, and just to either side of those.
TEST(TileFaces, AUnitThatWalksRoundARoomSeesAllOfItAndNothingOutside) {
    for (const float cell : {1.0F, 0.3F, 1.5F}) {
        Tiles level = blank_level<std::uint8_t>({9, 9, cell, {-2 * cell, 7 * cell}});
        for (int i = 2; i <= 6; ++i)
            level.at(i, 2) = level.at(i, 6) = level.at(2, i) = level.at(6, i) = 1;
        std::vector<sl::Vec2> stops;
        for (const float line : {3.0F, 4.0F, 4.5F, 5.0F, 6.0F})
            for (const float off : {-0.001F, 0.0F, 0.001F})
                for (const float face : {3.0F, 6.0F}) {
                    stops.push_back(position_of(level.grid, face, line + off));
                    stops.push_back(position_of(level.grid, line + off, face));
                }
        std::vector<Ray<2>> rays;
        std::vector<bool> expected;
        for (const sl::Vec2 unit : stops) {
            for (const sl::Vec2 other : stops)
                rays.push_back({unit, other});
            expected.resize(rays.size(), false);
            for (int y = 0; y < 9; ++y)
                for (int x = 0; x < 9; ++x)
                    if (level.at(x, y) == 0) {
                        rays.push_back({unit, position_of(level.grid, static_cast<float>(x) + 0.5F,
                                                          static_cast<float>(y) + 0.5F)});
                        expected.push_back(std::min(x, y) < 2 || std::max(x, y) > 6);
                    }
        }
        expect_tile_answers(level, rays, expected);
        expect_solid_at(level, stops, std::vector<bool>(stops.size()));
    }
}

TEST(TileFaces, EachCornerOfAPillarIsOutsideIt) {
    Tiles level = blank_level<std::uint8_t>({5, 5});
    level.at(2, 2) = 1;
    for (const float x : {2.0F, 3.0F})
        for (const float y : {2.0F, 3.0F}) {
            const auto beyond = [&](float times) {
                return sl::Vec2{2.5F + (x - 2.5F) * times, 2.5F + (y - 2.5F) * times};
            };
            expect_tile_answers(level, {{{x, y}, beyond(4)}, {{x, y}, beyond(-4)}}, {false, true});
            expect_solid_at(level, {{x, y}}, {false});
        }
}

TEST(TileFaces, ASeamInsideAWallAndADiagonalGapAreNotFaces) {
    Tiles level = blank_level<std::uint8_t>({5, 5});
    level.at(1, 1) = level.at(2, 2) = level.at(3, 2) = 1;
    expect_solid_at(level, {{3, 2.5F}, {2, 2}, {3, 2}}, {true, true, false});
}

TEST(TileFaces, TheOutsideOfTheGridIsOpen) {
    const Tiles level{{1, 1}, {1}};
    for (const auto& [face, outside, opposite] : {std::array<sl::Vec2, 3>{{{0, 0.5F}, {-2, 0.5F}, {3, 0.5F}}},
                                                  {{{0.999F, 0.5F}, {3, 0.5F}, {-2, 0.5F}}},
                                                  {{{0.5F, 0}, {0.5F, -2}, {0.5F, 3}}},
                                                  {{{0.5F, 0.999F}, {0.5F, 3}, {0.5F, -2}}},
                                                  {{{0, 0}, {-2, -2}, {3, 3}}}}) {
        expect_tile_answers(level, {{face, outside}, {face, opposite}}, {false, true});
        expect_solid_at(level, {face}, {false});
    }
}

TEST(TileFaces, SolidAtMatchesBruteForce) {
    support::Random random(20);
    for (std::size_t n = 0; n < support::scaled(100, 6) && !HasFailure(); ++n) {
        const Tiles level = draw_tiles(random, draw_grid(random, 40), 2);
        std::vector<sl::Vec2> positions(1 + random.below(600));
        std::vector<bool> expected;
        for (sl::Vec2& p : positions) {
            p = draw_tile_ray(random, level.grid, 1).from;
            expected.push_back(stands_in_solid(level, place_of(level.grid, p.x, p.y)));
        }
        expect_solid_at(level, positions, expected);
    }
}

/// Each ray goes from one side of the door to the other, and within a step or so of one of its ends.
void expect_door_to_seal(const Tiles& level, sl::Vec2 hinge, sl::Vec2 latch) {
    const sl::TileOccluder tiles = occluder_for(level);
    sl::Vec2Buffer ends[2];
    ends[0].push_back(position_of(level.grid, hinge.x, hinge.y));
    ends[1].push_back(position_of(level.grid, latch.x, latch.y));
    sl::SegmentOccluder door;
    ASSERT_OK(door.set(ends[0], ends[1]));
    support::Random random(23);
    const auto between = [&](int low, int high) {
        return static_cast<float>(random.between(low * 1000, high * 1000)) / 1000;
    };
    const sl::Vec2 along{latch.x - hinge.x, latch.y - hinge.y};
    std::vector<Ray<2>> rays(4000); // Few pass the tiles alone, so fewer would test nothing.
    for (Ray<2>& ray : rays) {
        const float slant = between(-1, 1) * 0.7F,
                    past = static_cast<float>(random.below(2)) + between(-1, 1) / 256;
        const auto end = [&](float out) {
            const float aside = past + out * slant;
            return position_of(level.grid, hinge.x + aside * along.x - out * along.y,
                               hinge.y + aside * along.y + out * along.x);
        };
        ray = {end(between(2, 30)), end(-between(2, 30))};
    }
    support::on_every_backend([&] {
        EXPECT_EQ(std::ranges::count(blocked<2>({tiles, door}, rays), false), 0);
        EXPECT_GT(std::ranges::count(blocked<2>(tiles, rays), false), 0);
    });
}

TEST(TileFaces, NoRayPassesADoorThatOnlyJustMeetsItsTiles) {
    for (const float cell : {1.0F, 0.3F, 1.5F}) {
        Tiles level = blank_level<std::uint8_t>({80, 80, cell});
        level.at(40, 40) = level.at(42, 42) = 1;
        expect_door_to_seal(level, {41, 41}, {42, 42});
        level.at(42, 42) = 0;
        level.at(40, 42) = 1;
        for (const float x : {40.0F, 40.5F, 41.0F})
            expect_door_to_seal(level, {x, 41}, {x, 42});
    }
}

} // namespace
} // namespace grid_cases
