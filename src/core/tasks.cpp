#include "src/core/tasks.hpp"

#include <sightlane/mask.hpp>

#include <algorithm>

namespace sightlane {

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
        return Status::invalid_argument;
    // About a microsecond of the cheapest kernel: any less, and waking a thread costs more than it saves.
    constexpr std::size_t grain = 4096;
    const std::uint32_t tasks = task_count(executor, count, grain);
    Status statuses[max_tasks] = {};
    run_tasks(executor, tasks, [&](std::uint32_t i) { statuses[i] = job(data, split(count, tasks, i)); });
    for (std::uint32_t i = 0; i < tasks; ++i)
        if (statuses[i] != Status::ok)
            return statuses[i];
    return Status::ok;
}

} // namespace sightlane
