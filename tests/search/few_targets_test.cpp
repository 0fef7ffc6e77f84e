// Many observers and a few targets, which the search takes with the observers in the lanes.
#include "search/check_world.hpp"
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"

namespace support {
namespace {

TEST(FewTargets, EveryKindOfWorldMatchesBruteForce) {
    // One object for each dimension serves all, so every update follows one of another size or method.
    Sight sights[] = {Sight(2), Sight(3)};
    constexpr std::uint32_t target_counts[] = {1, 1, 2, 3, 4, 5, 8, 9, 13, 15, 16, 16, 17};
    std::size_t pairs = 0;
    for (std::uint64_t seed = 0; seed < scaled(1300, 130); ++seed) {
        Recipe recipe = random_recipe(seed);
        recipe.targets = target_counts[seed % std::size(target_counts)];
        if (recipe.eyes != Eyes::apart)
            recipe.observers = recipe.targets;
        pairs += check(sights[recipe.dimension - 2], World(recipe));
    }
    EXPECT_GT(pairs, 1000U);
}

TEST(FewTargets, EveryCountOfGuardsFindsOnePlayer) {
    Sight sight(2);
    std::size_t pairs = 0;
    for (std::uint32_t guards = 1; guards < 150; ++guards)
        pairs += check(sight, World({.dimension = 2,
                                     .observers = guards,
                                     .targets = 1,
                                     .neighbours = 1,
                                     .strays = guards % 5 == 0 ? Strays::few_awkward : Strays::none,
                                     .angles = Angles::wide,
                                     .seed = guards}));
    EXPECT_GT(pairs, 1000U);
}

TEST(FewTargets, RowsOfEarlierUpdatesAreEmptied) {
    Sight sight(2);
    std::size_t pairs = 0;
    for (std::uint64_t frame = 0; frame < 24; ++frame) {
        // Now and then, the general search writes the rows.
        const std::uint32_t targets = frame % 8 == 3 ? 100 : 2;
        const World world({.dimension = 2,
                           .observers = 2'500,
                           .targets = targets,
                           .neighbours = 1,
                           .seed = frame,
                           .walls = Walls::few,
                           .absent = targets == 2 ? Absent::nearly_all : Absent::none});
        ASSERT_OK(sight.update(world));
        EXPECT_EQ(fault_in(sight, world), "") << frame;
        pairs += targets == 2 ? sight.pair_count() : 0;
    }
    EXPECT_GT(pairs, 24U);
}

TEST(FewTargets, ThreadsChangeNothing) {
    for (const std::uint32_t nearest : {0U, 2U}) {
        const World world({.observers = 13'001,
                           .targets = 4,
                           .nearest = nearest,
                           .walls = Walls::few,
                           .absent = Absent::some});
        Sight alone(3), shared(3);
        EXPECT_GT(check(alone, world, 500), 1000U);
        for (const std::uint32_t threads : {2U, 5U}) {
            Scheduler scheduler(Order::falling, threads);
            ASSERT_OK(shared.update(world, {.executor = scheduler.executor()}));
            EXPECT_GE(scheduler.tasks_run(), threads);
            EXPECT_EQ(shared.hash(), alone.hash());
        }
    }
}

TEST(FewTargets, ARefusedUpdateLeavesTheLastResult) {
    const World before({.observers = 300, .targets = 3});
    const World after({.observers = 3'000, .targets = 3, .seed = 2, .walls = Walls::few});
    Sight fresh(3);
    ASSERT_OK(fresh.update(after));
    const std::size_t pairs = fresh.pair_count(), rays = fresh.rays();
    ASSERT_LT(pairs, rays);

    CountingAllocator memory;
    Sight sight(3, memory.allocator());
    ASSERT_OK(sight.update(before));
    const std::uint64_t old = sight.hash();
    sl::Status status = sl::Status::out_of_memory;
    for (int tries = 0; tries < 10 && status == sl::Status::out_of_memory; ++tries) {
        memory.fail_after(1);
        status = sight.update(after, {.max_rays = rays - 1});
        EXPECT_EQ(sight.hash(), old);
    }
    EXPECT_EQ(status, sl::Status::too_many_pairs);
    EXPECT_EQ(sight.rays(), 0U);
    memory.fail_after(0);
    EXPECT_EQ(sight.update(after, {.max_pairs = pairs - 1}), sl::Status::too_many_pairs);
    EXPECT_EQ(sight.update(after), sl::Status::out_of_memory);
    EXPECT_EQ(sight.hash(), old);
    memory.fail_after(CountingAllocator::never);
    ASSERT_OK(sight.update(after, {.max_pairs = pairs, .max_rays = rays}));
    EXPECT_EQ(sight.hash(), fresh.hash());
}

} // namespace
} // namespace support
