// The engine's threads. The library starts none of its own.
#pragma once

#include <sightlane/status.hpp>

#include <cstddef>
#include <cstdint>

namespace sightlane {

using Task = void (*)(void* data, std::uint32_t index);

/// `sightlane/tbb.hpp` and `sightlane/openmp.hpp` make one. The default runs everything on the calling
/// thread.
struct Executor {
    /// Calls `task(data, i)` once for each `i < task_count`, on any threads and in any order, and returns
    /// when all are done. Tasks never wait for each other.
    void (*run)(void* context, std::uint32_t task_count, Task task, void* data) = nullptr;
    void* context = nullptr;
    /// How many tasks can run at once. It sizes the work and never changes a result.
    std::uint32_t thread_count = 1;
};

struct Range {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// Part `i` of `count` elements cut into `parts` near-equal ranges. Each starts at a multiple of 64, so no
/// two share a mask word. A part may be empty, as is any `i >= parts`.
[[nodiscard]] Range split(std::size_t count, std::size_t parts, std::size_t i) noexcept;

/// Splits a big kernel call: runs `job(data, range)` over disjoint ranges that cover `count` elements, and
/// returns the status of the lowest range that failed. The other ranges still run.
///
/// That range's failure becomes this thread's `last_failure`. An index within the range's count has the
/// range's start added, so it counts from the start of the whole arrays. If the job made up the status
/// itself, the index is the range's start.
Status for_each_range(const Executor& executor, std::size_t count, Status (*job)(void* data, Range range),
                      void* data) noexcept;

/// The same for a callable `Status(Range)`, which must not throw.
template <class Job>
Status for_each_range(const Executor& executor, std::size_t count, Job job) noexcept {
    const auto call = [](void* data, Range range) -> Status { return (*static_cast<Job*>(data))(range); };
    return for_each_range(executor, count, call, &job);
}

} // namespace sightlane
