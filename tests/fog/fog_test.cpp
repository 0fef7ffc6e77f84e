// TileFog against a plain loop of `in_cone` and the tile rule, its edge cases, and the tiles under positions.
#include "core/failed_with.hpp"
#include "fog/fog_oracle.hpp"
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"

#include <string_view>

namespace fog_test {
namespace {

sl::Vec2 draw_position(support::Random& random, const sl::GroundGrid& grid) {
    const sl::Vec2 eye = draw_viewer(random, grid).eye;
    const auto moved = [&](float value) {
        return random.one_in(12) ? std::bit_cast<float>(random.awkward_bits())
                                 : grid_cases::nudged(random, value);
    };
    return {moved(eye.x), moved(eye.y)};
}

// One viewer at a time, since a second could light what the first wrongly left dark.
TEST(Fog, OneViewerFollowsTheRuleOnEveryTile) {
    support::Random random(1);
    sl::TileFog fog;
    for (std::size_t round = 0; round < support::scaled(8000) && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        const Tiles level = draw_level(random, grid_cases::draw_grid(random, round % 8 == 0 ? 150 : 56));
        expect_the_rule(fog, level, {draw_viewer(random, level.grid)});
    }
}

TEST(Fog, ManyViewersLightTheUnionOfWhatEachSees) {
    support::Random random(2);
    sl::TileFog fog;
    for (const std::size_t count : {0U, 2U, 17U, 256U, 257U, 600U}) {
        Tiles level = open_level(67, 45);
        std::ranges::generate(level.elements, [&] { return random.one_in(count < 100 ? 12 : 2) ? 1 : 0; });
        std::vector<Viewer> viewers(count);
        std::ranges::generate(viewers, [&] { return draw_viewer(random, level.grid); });
        expect_the_rule(fog, level, viewers);
    }
}

TEST(Fog, FollowsTheRuleOnTheThinnestAndLongestGrids) {
    support::Random random(3);
    sl::TileFog fog;
    for (const std::uint32_t length : {1U, 33U, sl::max_grid_side})
        for (const std::uint32_t breadth : {1U, 3U})
            for (Tiles level : {open_level(length, breadth), open_level(breadth, length)}) {
                level.elements[level.elements.size() * 9 / 10] = 1;
                expect_the_rule(fog, level, {{{0, 0}, {1, 1}, 360, sl::unlimited, 0}});
                expect_the_rule(fog, level, {draw_viewer(random, level.grid)});
            }
}

// Among sparse pillars a cone's edges run far, through tiles whose centres are on them or nearly so.
TEST(Fog, LongConesFollowTheRuleAtTheirEdges) {
    support::Random random(6);
    sl::TileFog fog;
    for (std::size_t round = 0; round < support::scaled(600, 20) && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        Tiles level = open_level(150, 140);
        std::ranges::generate(level.elements, [&] { return random.one_in(150) ? 1 : 0; });
        Viewer viewer = draw_viewer(random, level.grid);
        const float angles[] = {0.001F, 0.3F, 2, 90, 180, 270, 340, 359.999F, 53.130102F, 36.869898F};
        viewer.degrees = angles[random.below(std::size(angles))];
        viewer.range = static_cast<float>(random.between(24, 200));
        expect_the_rule(fog, level, {viewer});
    }
}

// Sparse pillars split beams faster than they end, so the stack that holds them fills.
TEST_ON_EVERY_BACKEND(Fog, ACrowdInAForestLightsWhatEachOfThemDoes) {
    support::Random random(8);
    Tiles level = open_level(500, 500);
    std::ranges::generate(level.elements, [&] { return random.one_in(60) ? 1 : 0; });
    const sl::TileOccluder tiles = occluder_of(level);
    const Viewer viewer{{0, 0}, {1, 1}, 360, sl::unlimited, 0};
    sl::TileFog one, many;
    ASSERT_OK(Crowd({viewer}).light(one, tiles));
    ASSERT_OK(Crowd(std::vector<Viewer>(support::scaled(1024, 70), viewer)).light(many, tiles));
    EXPECT_TRUE(same_tiles(one, many));
}

// Here the products of slopes no longer fit a float, and the squares in the range test round.
TEST(Fog, FollowsTheRuleThousandsOfTilesAway) {
    support::Random random(7);
    sl::TileFog fog;
    for (std::size_t round = 0; round < support::scaled(12, 2); ++round) {
        Tiles level = round % 2 == 0 ? open_level(9, 9000) : open_level(9000, 9);
        for (std::size_t pillar = 0; pillar < round / 2; ++pillar)
            level.elements[random.below(9 * 9000)] = 1;
        const auto range = static_cast<float>(random.between(5800, 8900));
        expect_the_rule(fog, level, {{{4, 4}, {1, 1}, round % 8 < 6 ? 360.0F : 90.0F, range, 0}});
    }
}

TEST_ON_EVERY_BACKEND(Fog, ATileStaysLitUntilItsLastViewerIsGone) {
    const sl::TileOccluder tiles = occluder_of(open_level(60, 40));
    sl::Vec2Buffer eye;
    eye.push_back({30.1F, 20.2F});
    eye.push_back({30.9F, 20.7F});
    sl::TileFog fog;
    std::size_t viewers = 2;
    for (const std::size_t lit : {81U, 81U, 0U}) {
        ASSERT_OK(fog.update(tiles, eye.subspan(0, viewers--), {1, 0}, all_round(5)));
        EXPECT_EQ(fog.visible().count(), lit);
    }
    sl::MaskBuffer alive(2);
    alive.set(1, true);
    eye.set(0, {10, 10});
    ASSERT_OK(fog.update(tiles, eye, {1, 0}, all_round(5), {.where = alive}));
    EXPECT_EQ(fog.visible().count(), 81U);
    EXPECT_TRUE(fog.visible()[20 * 60 + 30]);
}

TEST_ON_EVERY_BACKEND(Fog, SeesTheFirstRowFromACornerAndEverythingWithNoLimit) {
    const sl::TileOccluder tiles = occluder_of(open_level(60, 40));
    sl::TileFog fog;
    for (const sl::Vec2 corner : {sl::Vec2{0, 0}, {59.9F, 0}, {0, 39.9F}, {59.9F, 39.9F}}) {
        ASSERT_OK(fog.update(tiles, corner, {1, 0}, all_round(5)));
        EXPECT_EQ(fog.visible().count(), 26U);
        ASSERT_OK(fog.update(tiles, corner, {1, 0}, all_round(sl::unlimited)));
        EXPECT_EQ(fog.visible().count(), 2400U);
    }
}

TEST_ON_EVERY_BACKEND(Fog, ARoomShowsAllItsWallsAndADoorCountsFromTheNextUpdate) {
    for (const std::uint32_t side : {9U, 70U}) {
        Tiles level = open_level(side + 1, side);
        for (std::uint32_t i = 0; i < side; ++i)
            level.at(i, 0) = level.at(i, side - 1) = level.at(0, i) = level.at(side - 1, i) = 1;
        sl::TileOccluder tiles = occluder_of(level);
        sl::TileFog fog;
        const sl::Cone cone = all_round(2 * static_cast<float>(side));
        ASSERT_OK(fog.update(tiles, {1.5F, 1.5F}, {1, 0}, cone));
        ASSERT_OK(tiles.set_tile(side - 1, 1, false));
        EXPECT_EQ(fog.visible().count(), side * side);
        ASSERT_OK(fog.update(tiles, {1.5F, 1.5F}, {1, 0}, cone));
        EXPECT_TRUE(fog.visible()[level.index(side, 1)]);
    }
}

TEST_ON_EVERY_BACKEND(Fog, AViewerThatIsNotFiniteOrHasNoConeSeesNothing) {
    const sl::TileOccluder tiles = occluder_of(open_level(30, 30));
    sl::TileFog fog;
    for (const float bad : {not_a_number, sl::unlimited, -sl::unlimited})
        for (const sl::Vec2 vector : {sl::Vec2{bad, 1}, sl::Vec2{1, bad}}) {
            ASSERT_OK(fog.update(tiles, vector, {1, 0}, all_round(sl::unlimited)));
            EXPECT_FALSE(fog.visible().any());
            ASSERT_OK(fog.update(tiles, {1, 1}, vector, all_round(5)));
            EXPECT_FALSE(fog.visible().any());
        }
    ASSERT_OK(fog.update(tiles, {1, 1}, {1, 0}, sl::Cone()));
    EXPECT_FALSE(fog.visible().any());
}

TEST_ON_EVERY_BACKEND(Fog, VisibleAtReadsTheTileUnderEachPosition) {
    support::Random random(4);
    const support::GuardedPages x_pages(1024), y_pages(1024), mask_pages;
    sl::TileFog fog;
    for (std::size_t count = 0; count < 140; ++count) {
        const Tiles level = draw_level(random, grid_cases::draw_grid(random, 30));
        const sl::GroundGrid& grid = level.grid;
        const sl::Vec2 eye = grid_cases::position_of(grid, 0.5F, 0.5F);
        ASSERT_OK(fog.update(occluder_of(level), eye, {1, 0}, all_round(sl::unlimited)));
        const sl::Vec2Span position(x_pages.place<float>(count, support::Edge::back).data(),
                                    y_pages.place<float>(count, support::Edge::back).data(), count);
        const sl::MaskSpan mask(
            mask_pages.place<std::uint64_t>(sl::mask_words(count), support::Edge::back).data(), count);
        Lit expected(count);
        for (std::size_t i = 0; i < count; ++i) {
            position.set(i, draw_position(random, grid));
            const std::optional<std::size_t> tile = tile_under(level, position[i]);
            expected[i] = tile && fog.visible()[*tile];
        }
        ASSERT_OK(fog.visible_at(position, mask));
        ASSERT_EQ(bits_of(mask), expected);
        ASSERT_OK(fog.visible_at(eye, mask));
        ASSERT_TRUE(mask.all());
        ASSERT_EQ(count % 64 == 0 ? 0 : mask.words()[count / 64] >> count % 64, 0U);
    }
}

TEST_ON_EVERY_BACKEND(Tiles, SolidAtReadsTheTileUnderEachPosition) {
    support::Random random(5);
    for (std::size_t count = 0; count < 140; ++count) {
        const Tiles level = draw_level(random, grid_cases::draw_grid(random, 70));
        const sl::GroundGrid& grid = level.grid;
        sl::Vec2Buffer flat;
        sl::Vec3Buffer raised;
        Lit expected;
        for (std::size_t i = 0; i < count; ++i) {
            const sl::Vec2 at = draw_position(random, grid);
            flat.push_back(at);
            raised.push_back(grid_cases::in_world_order(grid, {at.x, at.y, not_a_number}));
            const std::optional<std::size_t> tile = tile_under(level, at);
            expected.push_back(tile && level.elements[*tile] != 0);
        }
        const sl::TileOccluder tiles = occluder_of(level);
        sl::MaskBuffer mask(count), longer(count + 1);
        ASSERT_OK(tiles.solid_at(flat, mask));
        ASSERT_EQ(bits_of(mask), expected);
        ASSERT_OK(tiles.solid_at(raised, mask));
        ASSERT_EQ(bits_of(mask), expected);
        ASSERT_EQ(tiles.solid_at(flat, longer), sl::Status::size_mismatch);
        ASSERT_OK(sl::TileOccluder().solid_at(flat, mask));
        ASSERT_FALSE(mask.any());
    }
}

TEST(Fog, NothingIsVisibleBeforeAnUpdateOrOnAnEmptyLevel) {
    sl::TileFog fog;
    std::uint64_t word = 7;
    EXPECT_TRUE(fog.visible().empty());
    ASSERT_OK(fog.visible_at({0, 0}, sl::MaskSpan(&word, 3)));
    EXPECT_EQ(word, 0U);
    for (const sl::TileOccluder& empty : {sl::TileOccluder(), occluder_of(open_level(0, 5))}) {
        ASSERT_OK(fog.update(occluder_of(open_level(4, 3)), {0, 0}, {1, 0}, all_round(5)));
        EXPECT_EQ(fog.grid().width, 4U);
        ASSERT_OK(fog.update(empty, {0, 0}, {1, 0}, all_round(5)));
        EXPECT_TRUE(fog.visible().empty());
    }
}

TEST(Fog, BadInputGetsAStatusAndChangesNothing) {
    const sl::TileOccluder tiles = occluder_of(open_level(60, 40));
    sl::TileFog fog;
    ASSERT_OK(fog.update(tiles, {30, 20}, {1, 0}, all_round(5)));
    sl::Vec2Buffer two(2), three(3);
    const sl::MaskBuffer four(4);
    const sl::Cone cone = all_round(9);
    using enum sl::Status;
    const sl::ConeBuffer three_cones(3);
    const sl::Vec2View null(nullptr, nullptr, 2);
    const sl::ConeView null_cones(sl::Vec3View(nullptr, nullptr, nullptr, 2));
    support::expect_refusal(fog.update(tiles, two, two, cone, {.where = four}), size_mismatch, "eye differs");
    support::expect_refusal(fog.update(tiles, two, three, cone), size_mismatch, "forward differs");
    support::expect_refusal(fog.update(tiles, two, two, three_cones), size_mismatch, "cone differs");
    support::expect_refusal(fog.update(tiles, two, two, all_round(-1)), invalid_argument, "not a valid cone");
    support::expect_refusal(fog.update(tiles, null, two, cone), invalid_argument, "eye is a null");
    support::expect_refusal(fog.update(tiles, two, null, cone), invalid_argument, "forward is a null");
    support::expect_refusal(fog.update(tiles, two, two, null_cones), invalid_argument, "cone is a null");
    support::expect_refusal(fog.update(tiles, two, two, cone, {.where = sl::MaskView(nullptr, 2)}),
                            invalid_argument, "where has no");
    EXPECT_EQ(fog.visible().count(), 81U);

    std::uint64_t word = 5;
    const sl::Vec2View over_the_mask(reinterpret_cast<float*>(&word), two.y().data(), 2);
    support::expect_refusal(fog.visible_at(two, sl::MaskSpan(&word, 3)), size_mismatch, "position differs");
    support::expect_refusal(fog.visible_at(two, sl::MaskSpan(nullptr, 2)), invalid_argument,
                            "mask is a null");
    support::expect_refusal(fog.visible_at(over_the_mask, sl::MaskSpan(&word, 2)), overlap,
                            "position overlaps");
    EXPECT_EQ(word, 5U);
}

TEST(Fog, SurvivesEveryFailedAllocationAndAllocatesOnlyToGrow) {
    const sl::TileOccluder small = occluder_of(open_level(60, 40)), large = occluder_of(open_level(200, 100));
    support::CountingAllocator counter;
    sl::TileFog fog(counter.allocator());
    for (const sl::TileOccluder* tiles : {&small, &large}) {
        const Lit before = bits_of(fog.visible());
        const std::size_t refusals = counter.refusals();
        // What was granted is kept, so each try fails one allocation later.
        for (counter.fail_after(0);; counter.fail_after(1)) {
            const sl::Status status = fog.update(*tiles, {0, 0}, {1, 0}, all_round(sl::unlimited));
            if (status == sl::Status::ok)
                break;
            support::expect_refusal(status, sl::Status::out_of_memory, "allocator");
            ASSERT_EQ(bits_of(fog.visible()), before);
        }
        EXPECT_GE(counter.refusals() - refusals, 3U);
        EXPECT_EQ(fog.visible().count(), tiles->grid().width * tiles->grid().height);
    }
    counter.fail_after(0);
    EXPECT_EQ(fog.update(small, {0, 0}, {1, 0}, all_round(-1)), sl::Status::invalid_argument);
    sl::TileFog moved = std::move(fog);
    const sl::Vec2Buffer crowd(5000);
    EXPECT_OK(moved.update(small, crowd, {1, 0}, all_round(5)));
    EXPECT_EQ(moved.visible().count(), 26U);
    EXPECT_OK(moved.update(large, crowd, {1, 0}, all_round(30)));
    EXPECT_EQ(sl::last_failure().status,
              sl::Status::invalid_argument); // Doing without a cache is no failure.
}

} // namespace
} // namespace fog_test
