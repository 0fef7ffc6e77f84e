// Tracking with its tasks out of order, and on threads of their own for ThreadSanitizer to watch.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/tracking_game.hpp"

namespace support {
namespace {

void expect_the_serial_game(const Script& script) {
    TrackingGame<3> serial_game(script), game(script);
    sl::Tracker3 serial, tracker;
    for (const std::uint32_t threads : {2U, 64U, 3U})
        for (const Order order : {Order::at_once, Order::falling}) {
            Scheduler scheduler(order, threads);
            game.options.query.executor = scheduler.executor();
            ASSERT_EQ(game.play(tracker), serial_game.play(serial)) << threads << " threads";
            EXPECT_GT(scheduler.tasks_run(), 1U);
        }
    EXPECT_GT(tracker.pair_count(), 40'000U) << "too few pairs to share out";
}

TEST(TrackingThreads, GiveTheSerialResult) {
    expect_the_serial_game({.agents = 1200,
                            .half_width = 32,
                            .varied = true,
                            .most_delay = 1,
                            .options = {.occlusion = true, .ray_budget = 20'000, .fill_per_second = 16}});
}

// Memories last for two or three frames, so that many are recalled and many expire.
TEST(TrackingThreads, GiveTheSerialResultAsMemoriesComeAndGo) {
    expect_the_serial_game({.agents = 2100,
                            .half_width = 48,
                            .eventful = true,
                            .options = {.memory_seconds = 0.125F, .fill_per_second = 16}});
}

TEST(TrackingThreads, GiveTheSerialResultWithGroupsAndHolding) {
    expect_the_serial_game(
        {.agents = 2100,
         .half_width = 72,
         .grouped = true,
         .eventful = true,
         .sliced = true,
         .options = {.occlusion = true, .fill_per_second = 16, .lose_after_seconds = 0.125F}});
}

} // namespace
} // namespace support
