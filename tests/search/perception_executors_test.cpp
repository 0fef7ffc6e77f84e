// Big worlds against brute force, and the same lists in the same order on every executor.
#include "check_world.hpp"
#include "support/executors.hpp"

#include <iterator>

namespace support {
namespace {

/// Each is there for code that only its size reaches. A scaled-down run takes the first few.
constexpr Recipe big_worlds[] = {
    // Enough agents for tasks and for sorted observers, a few of whom see or are seen across the world.
    {.observers = 40'000,
     .targets = 40'000,
     .neighbours = 4,
     .strays = Strays::few_awkward,
     .eyes = Eyes::shared,
     .ranges = Ranges::few_unlimited,
     .radii = Radii::few_giants,
     .selves = Selves::same_index},
    // Every observer has a great many candidates.
    {.dimension = 2,
     .observers = 70,
     .targets = 10'000,
     .layout = Layout::one_point,
     .selves = Selves::listed,
     .layers = Layers::teams},
    // A few boxes span a great many rows.
    {.observers = 5'000,
     .targets = 20'000,
     .layout = Layout::volume,
     .neighbours = 2,
     .ranges = Ranges::few_long,
     .angles = Angles::mixed,
     .nearest = 3,
     .on_edges = true},
    // Tasks share a tree, and call the walls.
    {.observers = 3'000,
     .targets = 6'000,
     .layout = Layout::blob,
     .ranges = Ranges::few_unlimited,
     .layers = Layers::hunters,
     .walls = Walls::few},
    {.dimension = 2,
     .observers = 8'000,
     .targets = 8'000,
     .layout = Layout::armies,
     .eyes = Eyes::shared,
     .ranges = Ranges::unlimited,
     .layers = Layers::sides,
     .nearest = 2,
     .walls = Walls::many,
     .absent = Absent::some},
    // More targets than one pass of the sort takes.
    {.dimension = 2, .observers = 30'000, .targets = 600'000, .neighbours = 4, .ranges = Ranges::few_long},
    {.observers = 400'000,
     .targets = 400'000,
     .layout = Layout::z_up,
     .neighbours = 2,
     .strays = Strays::one_far,
     .eyes = Eyes::shared,
     .forwards = Forwards::level,
     .selves = Selves::same_index},
    {.dimension = 2,
     .observers = 50'000,
     .targets = 50'000,
     .layout = Layout::far_crowds,
     .eyes = Eyes::copied,
     .ranges = Ranges::few_long,
     .angles = Angles::mixed,
     .near_radii = NearRadii::usual,
     .selves = Selves::listed,
     .layers = Layers::wild,
     .nearest = 4},
    {.observers = 45'000,
     .targets = 30'000,
     .layout = Layout::volume,
     .neighbours = 2,
     .origin = Origin::negative,
     .ranges = Ranges::mixed,
     .forwards = Forwards::wild,
     .radii = Radii::mixed,
     .vertical = Vertical::wild,
     .layers = Layers::teams,
     .on_edges = true},
    {.observers = 30'000,
     .targets = 30'000,
     .layout = Layout::dense_core,
     .neighbours = 4,
     .eyes = Eyes::shared,
     .ranges = Ranges::mostly_tiny,
     .angles = Angles::full},
    {.dimension = 2,
     .observers = 20'000,
     .targets = 50'000,
     .layout = Layout::diagonal,
     .neighbours = 4,
     .ranges = Ranges::few_long,
     .radii = Radii::few_giants},
    {.dimension = 2,
     .observers = 9'000,
     .targets = 9'000,
     .layout = Layout::mixed,
     .neighbours = 4,
     .strays = Strays::mostly_awkward,
     .eyes = Eyes::shared,
     .nearest = 2},
    {.observers = 100, .targets = 20'000, .ranges = Ranges::unlimited, .radii = Radii::wild, .nearest = 5},
    {.observers = 10, .targets = 300'000, .ranges = Ranges::few_unlimited, .layers = Layers::teams},
    {.observers = 1, .targets = 100'000, .ranges = Ranges::unlimited, .selves = Selves::same_index},
    {.dimension = 2, .observers = 200'000, .targets = 1, .ranges = Ranges::mixed, .selves = Selves::listed},
    {.observers = 60'000, .targets = 200, .radii = Radii::usual, .vertical = Vertical::usual, .nearest = 1},
};

TEST(PerceptionWorlds, BigWorldsOnAnyThreadCountInAnyOrder) {
    Sight flat(2), solid(3);
    Scheduler schedulers[] = {{Order::at_once, 2}, {Order::shuffled, 7}, {Order::falling, 1000}};
    const std::size_t rows = std::min(scaled(std::size(big_worlds), 3), std::size(big_worlds));
    for (const Recipe& recipe : std::span(big_worlds).first(rows)) {
        const World world(recipe);
        Sight& sight = recipe.dimension == 2 ? flat : solid;
        EXPECT_GT(check(sight, world, scaled(30'000'000, 500'000) / recipe.targets), 0U) << describe(recipe);
        const std::uint64_t serial = sight.hash();
        for (Scheduler& scheduler : schedulers) {
            const sl::Executor executor = scheduler.executor();
            ASSERT_OK(sight.update(world, {.executor = executor}));
            EXPECT_EQ(sight.hash(), serial) << executor.thread_count << " threads, " << describe(recipe);
        }
    }
    for (const Scheduler& scheduler : schedulers)
        EXPECT_GT(scheduler.tasks_run(), 0U);
}

TEST(PerceptionWorlds, RandomWorldsOnRandomExecutors) {
    Sight flat(2), solid(3);
    for (std::uint32_t seed = 0; seed < scaled(12) && !HasFailure(); ++seed) {
        Recipe recipe = random_recipe(seed + 1'000'000);
        recipe.observers = recipe.observers * 24 + 1;
        recipe.targets = recipe.targets * 6 + 1;
        SCOPED_TRACE(describe(recipe));
        const World world(recipe);
        Sight& sight = recipe.dimension == 2 ? flat : solid;
        // Some of these have tens of millions of pairs, and then it is the refusal that must be the same.
        sl::Query query{.max_pairs = 1'000'000};
        const sl::Status serial_status = sight.update(world, query);
        if (serial_status != sl::Status::too_many_pairs) {
            ASSERT_OK(serial_status);
            EXPECT_EQ(fault_in(sight, world, 200), "");
        }
        const std::uint64_t serial = sight.hash();
        Scheduler scheduler(static_cast<Order>(seed % 4), 2 + seed % 11);
        query.executor = scheduler.executor();
        EXPECT_EQ(sight.update(world, query), serial_status);
        EXPECT_EQ(sight.hash(), serial);
    }
}

} // namespace
} // namespace support
