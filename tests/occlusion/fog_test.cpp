// TileFog against a plain loop of `in_cone` and the tile rule, its edge cases, and the tiles under positions.
#include "occlusion/tile_oracle.hpp"
#include "support/counting_allocator.hpp"
#include "support/guarded.hpp"
#include "support/harness.hpp"

#include <sightlane/fog.hpp>
#include <sightlane/vision.hpp>

namespace fog_test {
namespace {

using grid_cases::Tiles;
using Lit = std::vector<bool>;

struct Viewer {
    sl::Vec2 eye, forward;
    float degrees, range, near_radius;

    [[nodiscard]] sl::Cone cone(float unit) const {
        return sl::Cone::from_fov_degrees(degrees, range / unit).with_near_radius(near_radius / unit);
    }
};

sl::Cone all_round(float range) { return sl::Cone::from_fov_degrees(360, range); }

sl::TileOccluder occluder_of(const Tiles& level) {
    sl::TileOccluder tiles;
    EXPECT_OK(tiles.set(level.grid, level.elements));
    return tiles;
}

Tiles open_level(std::uint32_t width, std::uint32_t height) {
    return grid_cases::blank_level<std::uint8_t>({.width = width, .height = height});
}

Lit bits_of(sl::MaskView mask) {
    Lit bits(mask.size());
    for (const std::size_t i : mask)
        bits[i] = true;
    return bits;
}

std::optional<std::size_t> tile_under(const Tiles& level, sl::Vec2 position) {
    const auto [x, y] = grid_cases::place_of(level.grid, position.x, position.y);
    if (x >= 0 && y >= 0 && double{x} < level.grid.width && double{y} < level.grid.height)
        return level.index(static_cast<int>(x), static_cast<int>(y));
    return std::nullopt;
}

/// The rule in fog.hpp, a tile at a time. Large levels leave the rays to `line_of_sight`, for time.
void light_plainly(const Tiles& level, const Viewer& viewer, Lit& lit) {
    const int width = static_cast<int>(level.grid.width), height = static_cast<int>(level.grid.height);
    const std::optional<std::size_t> tile = tile_under(level, viewer.eye);
    if (!tile)
        return;
    const int column = static_cast<int>(*tile) % width, row = static_cast<int>(*tile) / width;
    const sl::Vec2 eye{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
    sl::Vec2Buffer centres;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            centres.push_back({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    sl::MaskBuffer in_view(lit.size()), clear(lit.size());
    ASSERT_OK(sl::in_cone(eye, viewer.forward, viewer.cone(level.grid.cell_size), centres, in_view));
    if (lit.size() <= 1500) {
        for (const std::size_t i : in_view)
            clear.set(i, !grid_cases::touches_solid(level, eye, centres[i]));
    } else {
        const sl::TileOccluder in_tiles =
            occluder_of({{level.grid.width, level.grid.height}, level.elements});
        ASSERT_OK(sl::line_of_sight(eye, centres, in_tiles, clear));
    }
    const auto sees_open = [&](int x, int y) {
        return in_view[level.index(x, y)] && clear[level.index(x, y)] && level.at(x, y) == 0;
    };
    const auto towards = [](int from, int to) { return from + (from < to ? 1 : from > to ? -1 : 0); };
    for (const std::size_t i : in_view) {
        const int x = static_cast<int>(i) % width, y = static_cast<int>(i) / width;
        const int near_x = towards(x, column), near_y = towards(y, row);
        if (clear[i] || (level.at(x, y) != 0 &&
                         (sees_open(near_x, y) || sees_open(x, near_y) || sees_open(near_x, near_y))))
            lit[i] = true;
    }
}

/// Noise of any density, chequers, stripes, diagonals, pillars and blocks, with a few tiles flipped.
Tiles draw_level(support::Random& random, const sl::GroundGrid& grid) {
    Tiles level = grid_cases::blank_level<std::uint8_t>(grid);
    const std::uint32_t style = random.below(10), period = 2 + random.below(12);
    const std::uint32_t rarity = 2U << random.below(8);
    for (std::uint32_t y = 0; y < grid.height; ++y)
        for (std::uint32_t x = 0; x < grid.width; ++x) {
            const bool patterns[] = {true,
                                     (x + y) % period == 0,
                                     x % period == 0,
                                     y % period == 0,
                                     x % period == 0 && y % period == 0,
                                     x / period % 3 == 0 && y / period % 2 == 0};
            const bool solid = style < std::size(patterns) && patterns[style];
            level.at(x, y) = solid != random.one_in(rarity) ? 1 : 0;
        }
    return level;
}

Viewer draw_viewer(support::Random& random, const sl::GroundGrid& grid) {
    const auto along = [&](std::uint32_t size) {
        const int last = static_cast<int>(size) - 1;
        const int tile =
            random.one_in(4) ? random.between(0, 1) * last + random.between(-1, 1) : random.between(0, last);
        return static_cast<float>(tile) + static_cast<float>(random.below(4)) / 4;
    };
    const auto whole = [&](int low, int high) { return static_cast<float>(random.between(low, high)); };
    const float x = along(grid.width), y = along(grid.height);
    const sl::Vec2 forwards[] = {{whole(-2, 2), whole(-2, 2)},
                                 {random.symmetric(0), random.symmetric(0)},
                                 {random.any_magnitude(-149, 127), random.any_magnitude(-149, 127)}};
    const float angles[] = {360, 360, 360, 0, 0.01F, 90, 180, 270, 359.9F, whole(1, 359), whole(1, 359)};
    const float ranges[] = {sl::unlimited,
                            1e6F,
                            whole(0, 23),
                            whole(24, 90),
                            grid_cases::nudged(random, 8 * whole(1, 3)),
                            grid_cases::nudged(random, std::sqrt(whole(1, 2000)))};
    return {grid_cases::position_of(grid, x, y), forwards[random.below(std::size(forwards))],
            angles[random.below(std::size(angles))], ranges[random.below(std::size(ranges))] * grid.cell_size,
            random.one_in(3) ? whole(1, 30) * grid.cell_size : 0};
}

sl::Vec2 draw_position(support::Random& random, const sl::GroundGrid& grid) {
    const sl::Vec2 eye = draw_viewer(random, grid).eye;
    const auto moved = [&](float value) {
        return random.one_in(12) ? std::bit_cast<float>(random.awkward_bits())
                                 : grid_cases::nudged(random, value);
    };
    return {moved(eye.x), moved(eye.y)};
}

void expect_the_rule(sl::TileFog& fog, const Tiles& level, const std::vector<Viewer>& viewers) {
    Lit expected(level.elements.size());
    sl::Vec2Buffer eye, forward;
    sl::ConeBuffer cone;
    for (const Viewer& viewer : viewers) {
        light_plainly(level, viewer, expected);
        eye.push_back(viewer.eye);
        forward.push_back(viewer.forward);
        ASSERT_OK(cone.push_back(viewer.cone(1)));
    }
    const sl::TileOccluder tiles = occluder_of(level);
    support::on_every_backend([&] {
        if (viewers.size() == 1)
            ASSERT_OK(fog.update(tiles, eye[0], forward[0], cone[0]));
        else
            ASSERT_OK(fog.update(tiles, eye, forward, cone));
        const Lit lit = bits_of(fog.visible());
        ASSERT_EQ(lit.size(), expected.size());
        const auto wrong = static_cast<std::size_t>(std::ranges::mismatch(lit, expected).in1 - lit.begin());
        ASSERT_EQ(wrong, lit.size()) << "tile " << wrong % level.grid.width << ", "
                                     << wrong / level.grid.width;
        ASSERT_EQ(lit.size() % 64 == 0 ? 0 : fog.visible().words()[lit.size() / 64] >> lit.size() % 64, 0U);
    });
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

TEST_ON_EVERY_BACKEND(Fog, APatchStaysLitUntilItsLastViewerIsGone) {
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
        ASSERT_OK(fog.update(occluder_of(level), grid.origin, {1, 0}, all_round(sl::unlimited)));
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
        ASSERT_OK(fog.visible_at(grid.origin, mask));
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
    EXPECT_EQ(fog.update(tiles, two, three, cone), size_mismatch);
    EXPECT_EQ(fog.update(tiles, two, two, cone, {.where = four}), size_mismatch);
    EXPECT_EQ(fog.update(tiles, two, two, cone, {.where = sl::MaskView(nullptr, 2)}), invalid_argument);
    EXPECT_EQ(fog.update(tiles, sl::Vec2View(nullptr, nullptr, 2), two, cone), invalid_argument);
    EXPECT_EQ(fog.update(tiles, two, two, all_round(-1)), invalid_argument);
    EXPECT_EQ(fog.visible().count(), 81U);

    std::uint64_t word = 5;
    EXPECT_EQ(fog.visible_at(two, sl::MaskSpan(&word, 3)), size_mismatch);
    EXPECT_EQ(fog.visible_at(two, sl::MaskSpan(nullptr, 2)), invalid_argument);
    EXPECT_EQ(fog.visible_at(sl::Vec2View(reinterpret_cast<float*>(&word), two.y().data(), 2),
                             sl::MaskSpan(&word, 2)),
              overlap);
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
            ASSERT_EQ(status, sl::Status::out_of_memory);
            ASSERT_EQ(bits_of(fog.visible()), before);
        }
        EXPECT_GE(counter.refusals() - refusals, 3U);
        EXPECT_EQ(fog.visible().count(), tiles->grid().width * tiles->grid().height);
    }
    counter.fail_after(0);
    sl::TileFog moved = std::move(fog);
    const sl::Vec2Buffer crowd(5000);
    EXPECT_OK(moved.update(small, crowd, {1, 0}, all_round(5)));
    EXPECT_EQ(moved.visible().count(), 26U);
    EXPECT_OK(moved.update(large, crowd, {1, 0}, all_round(30)));
}

} // namespace
} // namespace fog_test
