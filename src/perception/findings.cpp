#include "src/perception/findings.hpp"

#include "src/tasks.hpp"

#include <algorithm>

namespace sightlane::perception {

bool Findings::prepare(std::size_t observer_count, std::size_t max_pairs) noexcept {
    max_pairs_ = std::min<std::size_t>(max_pairs, 0xffffffffU);
    total_.store(0, std::memory_order_relaxed);
    over_limit_.store(false, std::memory_order_relaxed);
    return rows_.reserve(observer_count);
}

bool Findings::grow_and_clear() noexcept {
    const std::size_t capacity = std::max(capacity_, all_kept() ? 0 : with_slack(total().probes));
    total_.store(0, std::memory_order_relaxed);
    if (!slots_.grow(capacity) || !seen_.grow(capacity) || !marks_.grow(capacity / mark_spacing + 1))
        return false;
    capacity_ = capacity;
    return true;
}

Findings::Claim Findings::claim(std::uint32_t probes, std::uint32_t pairs) noexcept {
    const Place start =
        unpack(total_.fetch_add(std::uint64_t{pairs} << 32 | probes, std::memory_order_relaxed));
    // The first claim over the limit sees it before the word can wrap.
    if (std::uint64_t{start.pairs} + pairs > max_pairs_)
        over_limit_.store(true, std::memory_order_relaxed);
    const std::uint64_t end = std::uint64_t{start.probes} + probes;
    if (probes == 0 || end > capacity_ || over_limit())
        return {nullptr, nullptr, start.pairs};
    for (std::size_t mark = (start.probes + mark_spacing - 1) / mark_spacing; mark * mark_spacing < end;
         ++mark)
        marks_[mark] = start;
    return {slots_.data() + start.probes, seen_.data() + start.probes, start.pairs};
}

void Findings::write(const World& world, const Index& index, Result& result) const noexcept {
    run_over_range(world.executor, world.observer_count, 8192,
                   [from = rows_.data(), to = result.rows(), order = index.observer_order()](Range range) {
                       for (std::size_t i = range.first; i < range.first + range.count; ++i)
                           to[order != nullptr ? order[i] : i] = from[i];
                   });

    std::uint32_t* const pairs = result.pairs();
    const Place end = total();
    const std::size_t marks = (end.probes + mark_spacing - 1) / mark_spacing;
    const std::uint32_t tasks = task_count(world.executor, marks, 8);
    const auto start_of = [&](std::uint32_t task) {
        return task == 0 ? Place{0, 0} : task == tasks ? end : marks_[marks * task / tasks];
    };
    run_tasks(world.executor, tasks, [&](std::uint32_t task) {
        const Place start = start_of(task);
        world.kernels->write_pairs(index.targets().index, slots_.data() + start.probes,
                                   seen_.data() + start.probes, pairs + start.pairs,
                                   pairs + start_of(task + 1).pairs);
    });
}

} // namespace sightlane::perception
