// Splitting a big kernel call over an executor.
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tasks.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <vector>

namespace {

using support::Order;
using support::Scheduler;

std::vector<sl::Range> sorted_ranges(const sl::Executor& executor, std::size_t count) {
    std::vector<sl::Range> ranges;
    EXPECT_OK(sl::for_each_range(executor, count, [&](sl::Range range) {
        ranges.push_back(range);
        return sl::Status::ok;
    }));
    std::sort(ranges.begin(), ranges.end(), [](sl::Range a, sl::Range b) { return a.first < b.first; });
    return ranges;
}

TEST(ForEachRange, CoversEachElementOnceAndSharesNoMaskWord) {
    constexpr std::size_t counts[] = {
        0, 1, 63, 64, 65, 8191, 8192, 8193, 100'001, 10'000'000, ~std::size_t{0}};
    for (const std::size_t count : counts)
        for (const std::uint32_t threads : {0U, 1U, 2U, 3U, 7U, 64U, 65U, 0xffffffffU}) {
            SCOPED_TRACE(testing::Message() << count << " elements, " << threads << " threads");
            Scheduler scheduler(Order::shuffled, threads);
            std::size_t covered = 0;
            for (const sl::Range range : sorted_ranges(scheduler.executor(), count)) {
                ASSERT_EQ(range.first, covered);
                ASSERT_EQ(range.first % 64, 0U);
                covered += range.count;
            }
            EXPECT_EQ(covered, count);
        }
}

TEST(ForEachRange, GivesEveryThreadAShareOfABigCallAndWakesNoneForASmallOne) {
    Scheduler scheduler(Order::rising, 4);
    EXPECT_EQ(sorted_ranges(scheduler.executor(), 100).size(), 1U);
    EXPECT_EQ(scheduler.tasks_run(), 0U);
    const std::vector<sl::Range> ranges = sorted_ranges(scheduler.executor(), 1'000'000);
    EXPECT_GE(ranges.size(), 4U);
    EXPECT_EQ(scheduler.tasks_run(), ranges.size());
}

TEST(ForEachRange, RunsOneRangeWithoutACallback) {
    for (const sl::Executor& executor : {sl::Executor{}, sl::Executor{.thread_count = 8}}) {
        const std::vector<sl::Range> ranges = sorted_ranges(executor, 1'000'000);
        ASSERT_EQ(ranges.size(), 1U);
        EXPECT_EQ(ranges[0].count, 1'000'000U);
    }
}

TEST(ForEachRange, ReturnsTheLowestFailureAndStillRunsTheRest) {
    constexpr std::size_t count = 1'000'000;
    for (const Order order : {Order::rising, Order::falling, Order::shuffled}) {
        Scheduler scheduler(order, 8);
        std::size_t covered = 0;
        const auto job = [&](sl::Range range) {
            covered += range.count;
            if (range.first > count / 2)
                return sl::Status::size_mismatch;
            return range.first + range.count > count / 2 ? sl::Status::overlap : sl::Status::ok;
        };
        EXPECT_EQ(sl::for_each_range(scheduler.executor(), count, job), sl::Status::overlap);
        EXPECT_EQ(covered, count);
    }
}

TEST(ForEachRange, SplitsAKernelCallWithoutAllocatingOrChangingItsResult) {
    constexpr std::size_t count = 20'001;
    sl::Vec2Buffer position(count);
    for (std::size_t i = 0; i < count; ++i)
        position.set(i, {static_cast<float>(i % 7), 0.0F});
    sl::MaskBuffer close(count);
    Scheduler scheduler(Order::falling, 3);
    const std::size_t before = support::heap_allocations();
    const sl::Status status = sl::for_each_range(scheduler.executor(), count, [&](sl::Range range) {
        return sl::in_range(position.subspan(range.first, range.count), {0.0F, 0.0F}, 2.0F,
                            close.subspan(range.first, range.count));
    });
    EXPECT_EQ(support::heap_allocations(), before);
    ASSERT_OK(status);
    EXPECT_GT(scheduler.tasks_run(), 1U);
    for (std::size_t i = 0; i < count; ++i)
        ASSERT_EQ(close[i], i % 7 <= 2) << i;
}

} // namespace
