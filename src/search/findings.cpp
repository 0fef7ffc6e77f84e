#include "src/search/findings.hpp"

#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::search {
namespace {

void scatter_rows(const Row* from, const std::uint32_t* order, Range range, Row* to) {
    if (order == nullptr)
        std::copy_n(from + range.first, range.count, to + range.first);
    else
        for (std::size_t place = range.first; place < range.first + range.count; ++place)
            to[order[place]] = from[place];
}

} // namespace

bool Findings::prepare(const Request& request, const Query& query) noexcept {
    max_pairs_ = std::min<std::size_t>(query.max_pairs, 0xffffffffU);
    max_rays_ = query.max_rays;
    clear();
    return rows_.reserve(request.observer_count);
}

bool Findings::grow_and_clear() noexcept {
    const std::size_t capacity = scene::with_slack(total().entries);
    if (!slots_.grow(capacity) || !seen_.grow(capacity + kernels::max_lanes) ||
        !marks_.grow(capacity / mark_spacing + 1))
        return false;
    capacity_ = capacity;
    clear();
    return true;
}

void Findings::clear() noexcept {
    tree_index_ = nullptr;
    total_.store(0, std::memory_order_relaxed);
    rays_.restart(max_rays_);
    too_many_pairs_.store(false, std::memory_order_relaxed);
}

void Findings::switch_to_tree(const std::uint32_t* index) noexcept {
    tree_index_ = index;
    tree_start_ = total();
}

Findings::Claim Findings::claim(std::uint32_t entries, std::uint32_t pairs) noexcept {
    assert(entries <= pairs && pairs <= std::uint64_t{entries} * kernels::probe_width);
    const Tally start =
        unpack(total_.fetch_add(std::uint64_t{pairs} << 32 | entries, std::memory_order_relaxed));
    // The first claim over the limit sees it before the word can wrap.
    if (std::uint64_t{start.pairs} + pairs > max_pairs_)
        too_many_pairs_.store(true, std::memory_order_relaxed);
    const std::uint64_t end = std::uint64_t{start.entries} + entries;
    if (entries == 0 || end > capacity_ || over_limit())
        return {nullptr, nullptr, start.pairs};
    // The next claim is likely to be as large, and in a big world its room is in no cache.
    for (std::size_t at = static_cast<std::size_t>(end), last = std::min(at + entries, capacity_); at < last;
         at += 16) {
        SIGHTLANE_PREFETCH(slots_.data() + at);
        SIGHTLANE_PREFETCH(seen_.data() + at);
    }
    for (std::size_t mark = (start.entries + mark_spacing - 1) / mark_spacing; mark * mark_spacing < end;
         ++mark)
        marks_[mark] = start;
    return {slots_.data() + start.entries, seen_.data() + start.entries, start.pairs};
}

void Findings::write(const Request& request, const Index& index, scene::PairList& result) const noexcept {
    const Tally end = total();
    assert(all_kept() && !over_limit() && result.pair_count() == end.pairs);
    const std::size_t marks = (end.entries + mark_spacing - 1) / mark_spacing;
    const std::uint32_t tasks =
        task_count(request.executor, end.entries + std::size_t{request.observer_count}, 8192);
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
        const Tally start = start_of(job - row_jobs);
        const Tally stop = start_of(job - row_jobs + 1);
        const auto write_pairs = [&](const std::uint32_t* targets, Tally from, Tally to) {
            request.kernels->write_pairs(targets, slots_.data() + from.entries, seen_.data() + from.entries,
                                         result.targets() + from.pairs, result.targets() + to.pairs);
        };
        const Tally turn =
            tree_index_ == nullptr ? stop : std::clamp(tree_start_, start, stop, [](Tally a, Tally b) {
                return a.entries < b.entries;
            });
        write_pairs(index.targets().index, start, turn);
        write_pairs(tree_index_, turn, stop);
    });
}

} // namespace sightlane::search
