// Running the library's own work on the engine's threads.
#pragma once

#include <sightlane/tasks.hpp>

#include <atomic>

namespace sightlane {

/// More than this gains nothing, and it bounds the per-task state kept on the stack.
inline constexpr std::uint32_t max_tasks = 64;

/// How many tasks `work` deserves, if each is to get at least `grain` of it.
inline std::uint32_t task_count(const Executor& executor, std::size_t work, std::size_t grain) noexcept {
    if (executor.run == nullptr || executor.thread_count <= 1 || work < 2 * grain)
        return 1;
    const std::uint32_t threads = executor.thread_count < max_tasks ? executor.thread_count : max_tasks;
    return work / grain < threads ? static_cast<std::uint32_t>(work / grain) : threads;
}

/// Calls `body(i)` for each `i < count`, a count that `task_count` gave.
template <class Body>
void run_tasks(const Executor& executor, std::uint32_t count, Body body) noexcept {
    if (count == 1)
        body(0U);
    else
        executor.run(
            executor.context, count, [](void* data, std::uint32_t i) { (*static_cast<Body*>(data))(i); },
            &body);
}

/// Calls `body(i)` for each `i < count`, starting them in rising order, on whichever task is free.
template <class Body>
void run_jobs(const Executor& executor, std::uint32_t tasks, std::size_t count, Body body) noexcept {
    if (tasks == 1) {
        for (std::size_t i = 0; i < count; ++i)
            body(i);
        return;
    }
    std::atomic<std::size_t> next{0};
    run_tasks(executor, tasks, [&](std::uint32_t /*task*/) {
        for (std::size_t i = next++; i < count; i = next++)
            body(i);
    });
}

/// Calls `body(range)` for one share of `count` elements a task.
template <class Body>
void run_over_range(const Executor& executor, std::size_t count, std::size_t grain, Body body) noexcept {
    const std::uint32_t tasks = task_count(executor, count, grain);
    run_tasks(executor, tasks, [&](std::uint32_t i) {
        body(tasks == 1 ? Range{0, count} : split(count, tasks, i));
    });
}

} // namespace sightlane
