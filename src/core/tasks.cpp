#include "src/core/tasks.hpp"

#include "src/core/failure.hpp"
#include "src/core/refuse.hpp"

#include <sightlane/mask.hpp>

#include <algorithm>

namespace sightlane {
namespace {

/// A `Failure` that costs nothing to make room for.
struct JobResult {
    Status status;
    const char* cause;
    std::size_t index;
};

JobResult run_job(Status (*job)(void* data, Range range), void* data, Range range) {
    const std::uint32_t before = failure_count();
    const Status status = job(data, range);
    if (status == Status::ok)
        return {};
    const Failure last = last_failure();
    if (!has_failed_since(before) || last.status != status)
        return {status,
                "job returned this status itself; see what it checks in the range that starts at index",
                range.first};
    // No range but the first is longer than its start, so an index into the whole arrays is left alone.
    const bool is_in_range = last.index != no_index && last.index < range.count;
    return {status, last.cause, is_in_range ? range.first + last.index : last.index};
}

} // namespace

Range split(std::size_t count, std::size_t parts, std::size_t i) noexcept {
    const std::size_t words = mask_words(count);
    const auto first_word = [&](std::size_t part) {
        return part * (words / parts) + std::min(part, words % parts);
    };
    // An empty part starts at 0, which is both a multiple of 64 and inside the arrays.
    if (i >= parts || first_word(i) == words)
        return {};
    const std::size_t first = first_word(i) * 64;
    return {first, first_word(i + 1) == words ? count - first : first_word(i + 1) * 64 - first};
}

Status for_each_range(const Executor& executor, std::size_t count, Status (*job)(void* data, Range range),
                      void* data) noexcept {
    if (job == nullptr)
        return refuse(Status::invalid_argument, "job is null; give the function to run on each range");
    // About a microsecond of the cheapest kernel: any less, and waking a thread costs more than it saves.
    constexpr std::size_t grain = 4096;
    const std::uint32_t tasks = task_count(executor, count, grain);
    JobResult results[max_tasks];
    std::fill_n(results, tasks, JobResult{});
    run_tasks(executor, tasks,
              [&](std::uint32_t i) { results[i] = run_job(job, data, split(count, tasks, i)); });
    for (std::uint32_t i = 0; i < tasks; ++i)
        if (results[i].status != Status::ok)
            return refuse(results[i].status, results[i].cause, results[i].index);
    return Status::ok;
}

} // namespace sightlane
