#include <sightlane/tbb.hpp>

#include "contract.hpp"
#include "support/float_mode.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_group.h>

namespace support {
namespace {

TEST(Tbb, RunsInTheCallersArena) {
    expect_each_task_runs_once(sl::tbb_executor());
    expect_the_serial_result(sl::tbb_executor());
    tbb::task_arena(1).execute([] { EXPECT_EQ(sl::tbb_executor().thread_count, 1U); });
}

TEST(Tbb, RunsInAGivenArena) {
    const tbb::global_control workers(tbb::global_control::max_allowed_parallelism, 5);
    tbb::task_arena arena(5);
    const sl::Executor executor = sl::tbb_executor(arena);
    EXPECT_EQ(executor.thread_count, 5U);
    const sl::Task task = [](void*, std::uint32_t) { EXPECT_EQ(tbb::this_task_arena::max_concurrency(), 5); };
    executor.run(executor.context, 20, task, nullptr);
    expect_each_task_runs_once(executor);
    expect_the_serial_result(executor);
}

TEST(Tbb, TasksTakeTheCallersFloatMode) {
    tbb::task_arena arena(2);
    {
        const FlushToZero flushed;
        arena.initialize();
    }
    const sl::Executor executor = sl::tbb_executor(arena);
    const sl::Task task = [](void*, std::uint32_t) { EXPECT_TRUE(sl::float_mode_is_default()); };
    executor.run(executor.context, 20, task, nullptr);
    EXPECT_TRUE(sl::float_mode_is_default());
}

TEST(Tbb, RunsEveryTaskForACallerThatIsCancelled) {
    tbb::task_group group;
    const tbb::task_group_status status = group.run_and_wait([&] {
        group.cancel();
        expect_each_task_runs_once(sl::tbb_executor());
    });
    EXPECT_EQ(status, tbb::canceled);
}

} // namespace
} // namespace support
