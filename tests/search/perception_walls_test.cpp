// Occluders inside perception: where they come in the order, and how many rays they are given.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/sight.hpp"

#include <sightlane/sightlane.hpp>

#include <vector>

namespace support {
namespace {

std::vector<std::uint32_t> first_row(const sl::Perception2& sight) {
    return {sight.targets_of(0).begin(), sight.targets_of(0).end()};
}

TEST_ON_EVERY_BACKEND(PerceptionWalls, ComeBeforeNearestAndThePairLimit) {
    const float x[] = {2.5F, 0.5F, 0.5F, 4.5F}, y[] = {0.5F, 5.5F, 7.5F, 0.5F};
    const sl::Targets2 targets{.position = sl::Vec2View(x, y, 4), .radius = 0.4F};
    const std::uint8_t solid[] = {0, 1};
    sl::TileOccluder tiles;
    ASSERT_OK(tiles.set({.width = 2, .height = 1}, solid));
    const sl::Observers2 guard{
        .eye = {0.5F, 0.5F}, .cone = sl::Cone::from_fov_degrees(360), .occluders = tiles};
    sl::Perception2 sight;
    ASSERT_OK(sight.update(guard, targets, {.nearest = 1}));
    EXPECT_EQ(first_row(sight), std::vector<std::uint32_t>{1});
    ASSERT_OK(sight.update(guard, targets, {.max_pairs = 2, .sorted = true}));
    EXPECT_EQ(first_row(sight), (std::vector<std::uint32_t>{1, 2}));
    ASSERT_OK(tiles.set_tile(1, 0, false));
    ASSERT_OK(sight.update(guard, targets, {.nearest = 1}));
    EXPECT_EQ(first_row(sight), std::vector<std::uint32_t>{0});
}

/// The second update, which has all the room that it needs and so searches once.
std::size_t rays_of(const Recipe& recipe) {
    const World world(recipe);
    Sight sight(recipe.dimension);
    EXPECT_OK(sight.update(world));
    EXPECT_OK(sight.update(world));
    return sight.rays();
}

TEST(PerceptionWalls, EachPairInAConeTakesOneRay) {
    for (Recipe recipe : {Recipe{}, Recipe{.observers = 3, .targets = 20'000, .ranges = Ranges::unlimited}}) {
        Sight open(3);
        ASSERT_OK(open.update(World(recipe)));
        recipe.walls = Walls::few;
        EXPECT_EQ(rays_of(recipe), open.pair_count());
    }
}

// With a quarter blocked, the nearest in plain sight takes 4/3 rays on average if they are cast one by one.
TEST(PerceptionWalls, NearestStopsCastingOnceItIsSure) {
    EXPECT_LT(rays_of({.targets = 3000, .neighbours = 100, .nearest = 1, .walls = Walls::few}), 2 * 300U);
    EXPECT_LT(rays_of({.targets = 3000, .ranges = Ranges::unlimited, .nearest = 1, .walls = Walls::few}),
              4 * 300U);
}

TEST(PerceptionWalls, TheRayLimitIsExactOnEveryBackEndAndThreadCount) {
    for (const std::uint32_t nearest : {0U, 2U})
        for (const Ranges ranges : {Ranges::usual, Ranges::few_unlimited}) {
            const Recipe recipe{.observers = 2500,
                                .targets = 2500,
                                .ranges = ranges,
                                .nearest = nearest,
                                .walls = Walls::many};
            SCOPED_TRACE(describe(recipe));
            const std::size_t rays = rays_of(recipe);
            const World world(recipe);
            Sight sight(3);
            on_every_backend([&] {
                for (const std::uint32_t threads : {1U, 5U}) {
                    Scheduler scheduler(Order::shuffled, threads);
                    ASSERT_OK(sight.update(world, {.executor = scheduler.executor(), .max_rays = rays}));
                    const std::uint64_t hash = sight.hash();
                    EXPECT_EQ(sight.update(world, {.executor = scheduler.executor(), .max_rays = rays - 1}),
                              sl::Status::too_many_pairs);
                    EXPECT_LT(sight.rays(), rays);
                    EXPECT_EQ(sight.hash(), hash);
                }
            });
        }
}

TEST(PerceptionWalls, TwoArmiesBehindAWallAreRefusedBeforeAnyRay) {
    const World world({.observers = 1000,
                       .targets = 3000,
                       .layout = Layout::armies,
                       .ranges = Ranges::unlimited,
                       .angles = Angles::full,
                       .layers = Layers::sides,
                       .walls = Walls::many});
    Sight sight(3);
    EXPECT_EQ(sight.update(world, {.max_rays = 1'000'000}), sl::Status::too_many_pairs);
    EXPECT_EQ(sight.rays(), 0U);
}

TEST(PerceptionWalls, WithoutOccludersThereAreNoRaysToLimit) {
    EXPECT_OK(Sight(3).update(World({}), {.max_rays = 0}));
}

TEST(PerceptionWalls, ABadListOrMaskIsNamedAndLosesNothing) {
    const sl::Vec2Buffer three(3);
    const sl::Observers2 good{.eye = three, .cone = sl::Cone::from_fov_degrees(360)};
    sl::Perception2 sight;
    ASSERT_OK(sight.update(good, {.position = three}));
    const auto status_with = [&](sl::Occluders2 occluders, std::optional<sl::MaskView> where) {
        sl::Observers2 observers = good;
        observers.occluders = occluders;
        observers.where = where;
        return sight.update(observers, {.position = three});
    };
    const std::uint64_t word = 0;
    EXPECT_EQ(status_with(sl::Occluder2{}, {}), sl::Status::invalid_argument);
    EXPECT_EQ(status_with({}, sl::MaskView(&word, 4)), sl::Status::size_mismatch);
    EXPECT_EQ(status_with({}, sl::MaskView(nullptr, 3)), sl::Status::invalid_argument);
    EXPECT_EQ(sight.pair_count(), 9U);
    EXPECT_OK(status_with({}, sl::MaskView(&word, 3)));
    EXPECT_EQ(sight.pair_count(), 0U);
    EXPECT_EQ(sight.observer_count(), 3U);
}

} // namespace
} // namespace support
