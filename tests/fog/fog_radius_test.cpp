// `visible_at` for things with a radius, and for 3D positions.
#include "core/failed_with.hpp"
#include "fog/fog_cases.hpp"

#include <optional>

namespace fog_test {
namespace {

bool shows(const sl::TileFog& fog, sl::Vec2 position, float radius) {
    std::uint64_t word = 0;
    EXPECT_OK(fog.visible_at(position, radius, sl::MaskSpan(&word, 1)));
    return word != 0;
}

void build(Tiles& level, int left, int low, int width, int height) {
    for (int y = low; y < low + height; ++y)
        for (int x = left; x < left + width; ++x)
            level.at(x, y) = 1;
}

sl::TileFog lit_from(const Tiles& level, sl::Vec2 eye, float range = sl::unlimited) {
    sl::TileFog fog;
    EXPECT_OK(fog.update(occluder_of(level), eye, {1, 0}, all_round(range)));
    return fog;
}

/// The rule for a centre in an open tile or off the grid, a tile at a time. The centre is on no grid line.
bool reaches_light(const Tiles& level, sl::MaskView lit, sl::Vec2 centre, double radius) {
    const int own_x = static_cast<int>(std::floor(centre.x)), own_y = static_cast<int>(std::floor(centre.y));
    const int span = static_cast<int>(radius) + 2;
    for (const int step_x : {-1, 1})
        for (const int step_y : {-1, 1}) {
            std::vector<char> reached(static_cast<std::size_t>(span));
            reached[0] = 1;
            for (int j = 0, y = own_y; j < span; ++j, y += step_y) {
                int x = own_x;
                for (std::size_t i = 0; i < reached.size(); ++i, x += step_x) {
                    const bool on_grid = x >= 0 && y >= 0 && x < static_cast<int>(level.grid.width) &&
                                         y < static_cast<int>(level.grid.height);
                    const double gap_x = std::clamp<double>(centre.x, x, x + 1) - centre.x,
                                 gap_y = std::clamp<double>(centre.y, y, y + 1) - centre.y;
                    const bool covered =
                        (i == 0 && j == 0) || std::sqrt(gap_x * gap_x + gap_y * gap_y) < radius - 1.0 / 512;
                    const bool joined = reached[i] != 0 || (i != 0 && reached[i - 1] != 0);
                    reached[i] = covered && joined && !(on_grid && level.at(x, y) != 0) ? 1 : 0;
                    if (reached[i] != 0 && on_grid && lit[level.index(x, y)])
                        return true;
                }
            }
        }
    return false;
}

TEST(FogRadius, ADiscInTheOpenFollowsThePlainRule) {
    support::Random random(8);
    std::size_t gained = 0, hidden = 0;
    for (std::size_t round = 0; round < support::scaled(60, 12); ++round) {
        const int width = random.between(1, 130), height = random.between(1, 40);
        const Tiles level = draw_level(random, {.width = static_cast<std::uint32_t>(width),
                                                .height = static_cast<std::uint32_t>(height)});
        const auto draw_place = [&](int margin) {
            const auto along = [&](int size) {
                const auto tile = static_cast<float>(random.between(-margin, size - 1 + margin));
                return tile + 0.01F + 0.98F * random.positive(0);
            };
            return sl::Vec2{along(width), along(height)};
        };
        const sl::TileFog fog = lit_from(level, draw_place(0), static_cast<float>(random.between(1, 30)));
        sl::Vec2Buffer centre;
        std::vector<float> radius;
        while (centre.size() < 150) {
            centre.push_back(draw_place(4));
            radius.push_back(random.positive(random.between(1, 6)));
        }
        sl::MaskBuffer visible(centre.size()), plain(centre.size()), in_wall(centre.size());
        ASSERT_OK(fog.visible_at(centre, radius, visible));
        ASSERT_OK(fog.visible_at(centre, plain));
        ASSERT_OK(occluder_of(level).solid_at(centre, in_wall));
        for (std::size_t i = 0; i < centre.size(); ++i)
            if (!in_wall[i]) {
                ASSERT_EQ(visible[i], reaches_light(level, fog.visible(), centre[i], radius[i]))
                    << round << ", " << i;
                gained += visible[i] && !plain[i] ? 1U : 0U;
                hidden += visible[i] ? 0U : 1U;
            }
    }
    EXPECT_GT(gained, 50U);
    EXPECT_GT(hidden, 50U);
}

TEST(FogRadius, ABuildingShowsFromEverySideButNotThroughAWallBesideIt) {
    for (int side = 2; side <= 5; ++side) {
        Tiles level = open_level(40, 40);
        build(level, 20, 20, side, side);
        const float middle = 20 + static_cast<float>(side) / 2, covering = 0.71F * static_cast<float>(side);
        for (const float x : {10.5F, middle, 35.5F})
            for (const float y : {10.5F, middle, 35.5F})
                EXPECT_TRUE(shows(lit_from(level, {x, y}), {middle, middle}, covering))
                    << side << ": " << x << ", " << y;
        build(level, 19, 0, 1, 40);
        const sl::TileFog fog = lit_from(level, {10.5F, middle});
        EXPECT_TRUE(shows(fog, {19.5F, middle}, 0));
        for (const float radius : {covering, covering + 1.5F})
            EXPECT_FALSE(shows(fog, {middle, middle}, radius)) << side << ", " << radius;
    }
}

TEST(FogRadius, ATruckShowsPastACornerButNotThroughAWall) {
    Tiles level = open_level(40, 40);
    build(level, 20, 0, 1, 20);
    const sl::TileFog fog = lit_from(level, {2.5F, 20.5F});
    EXPECT_FALSE(shows(fog, {24.5F, 19}, 0.9F));
    EXPECT_TRUE(shows(fog, {24.5F, 19}, 2));
    for (const float x : {21.0F, 21.2F, 22.5F})
        for (const float radius : {1.5F, 6.0F})
            EXPECT_FALSE(shows(fog, {x, 8.5F}, radius)) << x << ", " << radius;
    EXPECT_FALSE(shows(fog, {21 - 1.0F / 1024, 8.5F}, 1.5F));
    EXPECT_TRUE(shows(fog, {22.5F, 8.5F}, 3e38F));
}

TEST(FogRadius, ATileThatIsOnlyTouchedIsNotCovered) {
    for (const float cell : {1.0F, 0.3F, 1.7F}) {
        const Tiles level =
            grid_cases::blank_level<std::uint8_t>({.width = 60, .height = 1, .cell_size = cell});
        for (int x = 0; x < 59; ++x) {
            const sl::Vec2 eye{(static_cast<float>(x) + 0.5F) * cell, cell / 2};
            const sl::TileFog fog = lit_from(level, eye, 0);
            EXPECT_FALSE(shows(fog, {eye.x + cell, eye.y}, cell / 2));
            EXPECT_TRUE(shows(fog, {eye.x + cell, eye.y}, 0.51F * cell));
        }
    }
}

TEST(FogRadius, TheWallsAreThoseOfTheLastUpdateHoweverFarFromTheLight) {
    std::optional<sl::TileOccluder> tiles = occluder_of(open_level(200, 1));
    sl::TileFog fog;
    const auto update = [&] { EXPECT_OK(fog.update(*tiles, {0.5F, 0.5F}, {1, 0}, all_round(2))); };
    const auto shows_giant = [&] { return shows(fog, {199.5F, 0.5F}, 300); };
    update();
    bool shut = false;
    for (const int later_edits : {0, 1, 62, 63, 64, 65, 200}) {
        ASSERT_OK(tiles->set_tile(150, 0, shut = !shut));
        for (int edit = 0; edit < later_edits; ++edit)
            ASSERT_OK(tiles->set_tile(40, 0, false));
        EXPECT_EQ(shows_giant(), shut);
        update();
        EXPECT_EQ(shows_giant(), !shut) << later_edits;
    }
    // Each of these levels has had one `set` and no edit, and may have the address of the one before.
    for (const int walls : {0, 1, 0}) {
        Tiles level = open_level(200, 1);
        build(level, 100, 0, walls, 1);
        tiles.reset();
        tiles = occluder_of(level);
        update();
        EXPECT_EQ(shows_giant(), walls == 0);
    }
}

TEST_ON_EVERY_BACKEND(FogRadius, PositionsIn3DFollowTheUpAxisAndBadNumbersAreHidden) {
    for (const sl::UpAxis up : {sl::UpAxis::y, sl::UpAxis::z}) {
        const Tiles level = grid_cases::blank_level<std::uint8_t>({.width = 9, .height = 9, .up = up});
        const sl::TileFog fog = lit_from(level, {1.5F, 6.5F}, 1);
        sl::Vec3Buffer position;
        for (const float y : {6.5F, 3.5F, 3.5F, 6.5F, 6.5F, 6.5F, not_a_number, sl::unlimited})
            position.push_back(up == sl::UpAxis::y ? sl::Vec3{1.5F, 99, y} : sl::Vec3{1.5F, y, 99});
        const float radius[] = {0, 1, 2, -1, not_a_number, sl::unlimited, 50, 50};
        sl::MaskBuffer mask(position.size());
        ASSERT_OK(fog.visible_at(position, mask));
        EXPECT_EQ(mask.words()[0], 0b00111001U);
        ASSERT_OK(fog.visible_at(position, radius, mask));
        EXPECT_EQ(mask.words()[0], 0b00000101U);
        ASSERT_OK(sl::TileFog().visible_at(position, radius, mask));
        EXPECT_EQ(mask.words()[0], 0U);
        EXPECT_TRUE(support::mismatch_for(fog.visible_at(position, std::span(radius, 3), mask), "radius"));
    }
}

} // namespace
} // namespace fog_test
