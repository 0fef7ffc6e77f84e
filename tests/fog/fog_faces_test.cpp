// Viewers and positions that stand on the face of a wall.
#include "fog/fog_oracle.hpp"
#include "support/counting_allocator.hpp"

namespace fog_test {
namespace {

bool is_visible_at(const sl::TileFog& fog, sl::Vec2 position) {
    sl::MaskBuffer mask(1);
    EXPECT_OK(fog.visible_at(position, mask));
    return mask[0];
}

TEST_ON_EVERY_BACKEND(FogFaces, AUnitAgainstAWallNeitherSeesNorIsSeenThroughIt) {
    for (const float cell : {1.0F, 0.3F, 1.5F}) {
        Tiles level = grid_cases::blank_level<std::uint8_t>({.width = 6, .height = 1, .cell_size = cell});
        level.at(2, 0) = 1;
        const sl::TileOccluder tiles = occluder_of(level);
        const sl::Vec2 low_face{2 * cell, 0.5F * cell}, high_face{3 * cell, 0.5F * cell};
        sl::TileFog fog;
        ASSERT_OK(fog.update(tiles, low_face, {1, 0}, all_round(10)));
        EXPECT_EQ(bits_of(fog.visible()), (Lit{true, true, true, false, false, false}));
        EXPECT_TRUE(is_visible_at(fog, low_face));
        EXPECT_FALSE(is_visible_at(fog, high_face));
        ASSERT_OK(fog.update(tiles, high_face, {1, 0}, all_round(10)));
        EXPECT_EQ(bits_of(fog.visible()), (Lit{false, false, true, true, true, true}));
        EXPECT_FALSE(is_visible_at(fog, low_face));
        EXPECT_TRUE(is_visible_at(fog, high_face));
    }
}

TEST_ON_EVERY_BACKEND(FogFaces, AUnitInAnyInnerCornerSeesTheRoomAndNothingOutside) {
    for (const float cell : {1.0F, 0.3F, 1.5F}) {
        Tiles level = grid_cases::blank_level<std::uint8_t>({.width = 12, .height = 12, .cell_size = cell});
        Lit room(level.elements.size());
        for (int y = 2; y <= 9; ++y)
            for (int x = 2; x <= 9; ++x) {
                level.at(x, y) = x == 2 || x == 9 || y == 2 || y == 9 ? 1 : 0;
                room[level.index(x, y)] = true;
            }
        sl::TileFog fog;
        for (const float x : {3.0F, 9.0F})
            for (const float y : {3.0F, 9.0F}) {
                ASSERT_OK(
                    fog.update(occluder_of(level), {x * cell, y * cell}, {1, 0}, all_round(sl::unlimited)));
                EXPECT_EQ(bits_of(fog.visible()), room) << x << ", " << y;
            }
    }
}

TEST_ON_EVERY_BACKEND(FogFaces, ADoorThatShutsMovesAViewerOnItsFaceWhichWasCached) {
    sl::TileOccluder tiles = occluder_of(open_level(60, 1));
    sl::TileFog fog;
    for (const bool shut : {false, true, false}) {
        ASSERT_OK(tiles.set_tile(32, 0, shut));
        for (int frame = 0; frame < 4; ++frame) {
            ASSERT_OK(fog.update(tiles, {32, 0.5F}, {1, 0}, all_round(5)));
            EXPECT_EQ(fog.visible()[26], shut);
            EXPECT_EQ(fog.visible()[33], !shut);
        }
    }
}

TEST(FogFaces, PositionsFollowTheWallsOfTheLastSuccessfulUpdate) {
    Tiles level = open_level(6, 1);
    level.at(2, 0) = 1;
    sl::TileOccluder tiles = occluder_of(level);
    support::CountingAllocator counter;
    sl::TileFog fog(counter.allocator());
    ASSERT_OK(fog.update(tiles, {4.5F, 0.5F}, {1, 0}, all_round(10)));
    level = open_level(300, 200);
    ASSERT_OK(tiles.set(level.grid, level.elements));
    // What was granted is kept, so each try fails one allocation later.
    for (counter.fail_after(0); fog.update(tiles, {4.5F, 0.5F}, {1, 0}, all_round(10)) != sl::Status::ok;
         counter.fail_after(1))
        ASSERT_FALSE(is_visible_at(fog, {2, 0.5F}));
    EXPECT_TRUE(is_visible_at(fog, {2, 0.5F}));
}

// Small lights leave much of the level dark, and one fog serves every level, so its memory holds old walls.
TEST_ON_EVERY_BACKEND(FogFaces, EveryFaceAndCornerOfALevelReadsTheTileThatItBelongsTo) {
    support::Random random(21);
    sl::TileFog fog;
    for (std::size_t round = 0; round < support::scaled(12, 2); ++round) {
        Tiles level = open_level(125 + random.below(30), 30 + random.below(8));
        std::ranges::generate(level.elements, [&] { return random.one_in(3) ? 1 : 0; });
        sl::Vec2Buffer eye, position;
        for (int i = 0; i < 12; ++i)
            eye.push_back({static_cast<float>(64 * random.between(0, 2) + random.between(-3, 2)) + 0.5F,
                           static_cast<float>(16 * random.between(0, 2) + random.between(-3, 2)) + 0.5F});
        ASSERT_OK(fog.update(occluder_of(level), eye, {1, 0}, all_round(static_cast<float>(round % 4))));
        constexpr float fractions[] = {0, 0.5F, 0.999F};
        Lit expected;
        for (std::size_t i = 0; i < 9 * level.elements.size(); ++i) {
            const std::size_t column = i / 9 % level.grid.width, row = i / 9 / level.grid.width;
            position.push_back({static_cast<float>(column) + fractions[i % 3],
                                static_cast<float>(row) + fractions[i / 3 % 3]});
            const std::optional<std::size_t> tile = tile_under(level, position[i]);
            expected.push_back(tile && fog.visible()[*tile]);
        }
        sl::MaskBuffer mask(position.size());
        ASSERT_OK(fog.visible_at(position, mask));
        ASSERT_TRUE(bits_of(mask) == expected) << "round " << round;
    }
}

} // namespace
} // namespace fog_test
