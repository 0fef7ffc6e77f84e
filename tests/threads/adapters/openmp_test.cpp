#include <sightlane/openmp.hpp>

#include "contract.hpp"

namespace support {
namespace {

TEST(OpenMp, RunsOnTheThreadsThatOpenMpIsSetTo) {
    omp_set_dynamic(0);
    omp_set_num_threads(3);
    const sl::Executor executor = sl::openmp_executor();
    EXPECT_EQ(executor.thread_count, 3U);
    const sl::Task task = [](void*, std::uint32_t) { EXPECT_EQ(omp_get_num_threads(), 3); };
    executor.run(executor.context, 20, task, nullptr);
    expect_each_task_runs_once(executor);
    expect_the_serial_result(executor);
}

TEST(OpenMp, RunsEveryTaskFromInsideAParallelRegion) {
#pragma omp parallel num_threads(2)
    expect_each_task_runs_once(sl::openmp_executor());
}

} // namespace
} // namespace support
