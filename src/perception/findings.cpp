#include "src/perception/findings.hpp"

#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

void scatter_rows(const Row* from, const std::uint32_t* order, Range range, Row* to) {
    for (std::size_t i = range.first; i < range.first + range.count; ++i)
        to[order != nullptr ? order[i] : i] = from[i];
}

} // namespace

bool Findings::prepare(std::size_t observer_count, std::size_t max_pairs) noexcept {
    max_pairs_ = std::min<std::size_t>(max_pairs, 0xffffffffU);
    total_.store(0, std::memory_order_relaxed);
    over_limit_.store(false, std::memory_order_relaxed);
    return rows_.reserve(observer_count);
}

bool Findings::grow_and_clear() noexcept {
    const std::size_t capacity = std::max(capacity_, all_kept() ? 0 : pairs::with_slack(total().probes));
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

void Findings::write(const Request& request, const Index& index, pairs::PairList& result) const noexcept {
    const Place end = total();
    const std::size_t marks = (end.probes + mark_spacing - 1) / mark_spacing;
    const std::uint32_t tasks =
        task_count(request.executor, end.probes + std::size_t{request.observer_count}, 16384);
    // Rows land at random, and tasks that wrote them side by side would fight over cache lines. So a few
    // write the rows while the rest start on the pairs.
    const std::size_t row_jobs = (tasks + 2) / 3;
    const std::size_t pair_jobs = std::min<std::size_t>(marks, tasks == 1 ? 1 : 8 * tasks);
    const auto start_of = [&](std::size_t job) {
        return job == pair_jobs ? end : marks_[marks * job / pair_jobs];
    };
    run_jobs(request.executor, tasks, row_jobs + pair_jobs, [&](std::size_t job) {
        if (job < row_jobs)
            return scatter_rows(rows_.data(), index.observer_order(),
                                split(request.observer_count, row_jobs, job), result.rows());
        const Place start = start_of(job - row_jobs);
        request.kernels->write_pairs(index.targets().index, slots_.data() + start.probes,
                                     seen_.data() + start.probes, result.targets() + start.pairs,
                                     result.targets() + start_of(job - row_jobs + 1).pairs);
    });
}

} // namespace sightlane::perception
