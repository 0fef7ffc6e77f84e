#include "frame.hpp"
#include "plain_frame.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"

namespace rts {
namespace {

constexpr int test_frames = 30;

World small_world() { return {levels::town(110, 70), 1000, 800}; }

std::uint64_t hash_of_game(const sl::Executor& executor) {
    World world = small_world();
    Frame frame(world, executor);
    Stopwatch watch;
    for (int i = 0; i < test_frames; ++i)
        frame.run(watch);
    return world.hash();
}

TEST_ON_EVERY_BACKEND(Rts, TheGameHashIsTheSameOnEveryThreadCount) {
    constexpr std::uint64_t golden = 0x4246090e4415a594U;
    EXPECT_EQ(hash_of_game({}), golden);
    for (const auto& [order, threads] : {std::pair{support::Order::at_once, 2U},
                                         {support::Order::falling, 3U},
                                         {support::Order::shuffled, 16U}}) {
        support::Scheduler scheduler(order, threads);
        EXPECT_EQ(hash_of_game(scheduler.executor()), golden) << threads << " threads";
        EXPECT_GT(scheduler.tasks_run(), 0U);
    }
}

TEST(Rts, PlainLoopsGiveTheSameAnswersInEveryFrame) {
    World world = small_world();
    Frame frame(world);
    const auto plain = make_plain_frame(world.map);
    Stopwatch watch;
    for (int i = 0; i < test_frames; ++i) {
        plain->run(world, watch);
        frame.run(watch);
        const Differences differences = plain->compare(world);
        ASSERT_LT(differences.units, 0.0025) << "frame " << i;
        ASSERT_LT(differences.things, 0.005) << "frame " << i;
        ASSERT_LT(differences.tiles, 0.1) << "frame " << i;
    }
    EXPECT_LT(std::ranges::count(world.layers, blue_layer), 490);
    EXPECT_LT(std::ranges::count(world.layers, loot_layer), 790);
    for (std::size_t i = 0; i < world.unit_count(); ++i)
        ASSERT_FALSE(
            world.map.is_solid(static_cast<int>(world.position[i].x), static_cast<int>(world.position[i].y)));
}

} // namespace
} // namespace rts
