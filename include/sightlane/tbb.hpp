// An `Executor` on oneTBB. Optional: sightlane.hpp leaves it out, and whoever includes it links TBB::tbb.
#pragma once

#include <sightlane/tasks.hpp>

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace sightlane {
namespace detail {

/// `arena` is null for the caller's own.
inline void run_on_tbb(void* arena, std::uint32_t task_count, Task task, void* data) {
    // Every task must run, even when the caller's own task group is cancelled. `fp_settings` records the
    // caller's float mode now: an arena would impose the one in which it was first used.
    tbb::task_group_context group(tbb::task_group_context::isolated, tbb::task_group_context::fp_settings);
    const auto run = [&] {
        // A waiting thread would otherwise pick up the caller's other work, and re-enter its per-thread
        // objects.
        tbb::this_task_arena::isolate([&] {
            tbb::parallel_for(
                std::uint32_t{0}, task_count, [=](std::uint32_t i) { task(data, i); },
                tbb::simple_partitioner(), group);
        });
    };
    if (arena != nullptr)
        static_cast<tbb::task_arena*>(arena)->execute(run);
    else
        run();
}

} // namespace detail

/// Runs tasks in the arena of whichever thread calls the library, sized for the arena of this one.
[[nodiscard]] inline Executor tbb_executor() {
    return {detail::run_on_tbb, nullptr, static_cast<std::uint32_t>(tbb::this_task_arena::max_concurrency())};
}

/// Runs tasks in `arena`, which must outlive the executor.
[[nodiscard]] inline Executor tbb_executor(tbb::task_arena& arena) {
    return {detail::run_on_tbb, &arena, static_cast<std::uint32_t>(arena.max_concurrency())};
}

} // namespace sightlane
