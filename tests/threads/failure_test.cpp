// Each thread has a last failure of its own.
#include "core/failed_with.hpp"
#include "support/executors.hpp"

#ifdef HAS_THREADS
#include <atomic>
#include <thread>
#include <vector>

#include <sightlane/cone.hpp>

namespace support {
namespace {

TEST(FailureThreads, EachSeesOnlyItsOwn) {
    constexpr std::size_t count = 4;
    const sl::Status before = sl::for_each_range({}, 1, nullptr, nullptr);
    std::atomic<std::size_t> failed{0};
    std::vector<std::thread> threads;
    for (std::size_t i = 0; i < count; ++i)
        threads.emplace_back([&failed, i] {
            EXPECT_OK(sl::last_failure().status);
            const sl::Status status = sl::ConeSpan().set(i, {});
            // Every thread fails before any reads.
            for (++failed; failed != count;)
                std::this_thread::yield();
            EXPECT_TRUE(invalid_for(status, "i is past the end", i));
        });
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_TRUE(invalid_for(before, "job is null"));
}

TEST(FailureThreads, ATasksFailureReachesTheCaller) {
    Scheduler scheduler(Order::at_once, 4);
    const std::thread::id caller = std::this_thread::get_id();
    const sl::Status status = sl::for_each_range(scheduler.executor(), 40'960, [&](sl::Range range) {
        EXPECT_NE(std::this_thread::get_id(), caller);
        return range.first == 0 ? sl::Status::ok : sl::ConeSpan().set(7, {});
    });
    EXPECT_TRUE(invalid_for(status, "i is past the end", 10'247));
}

} // namespace
} // namespace support
#endif
