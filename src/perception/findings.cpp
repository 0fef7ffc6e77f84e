#include "src/perception/findings.hpp"

#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::perception {
namespace {

void scatter_rows(const Row* from, const std::uint32_t* order, Range range, Row* to) {
    const std::size_t end = range.first + range.count;
    if (order == nullptr) {
        std::copy(from + range.first, from + end, to + range.first);
        return;
    }
    // Stores that miss the cache would wait for one another.
    constexpr std::size_t lead = 24;
    std::size_t i = range.first;
    for (; i + lead < end; ++i) {
        SIGHTLANE_PREFETCH(to + order[i + lead]);
        to[order[i]] = from[i];
    }
    for (; i < end; ++i)
        to[order[i]] = from[i];
}

} // namespace

bool Findings::prepare(const Request& request, const Query& query) noexcept {
    max_pairs_ = std::min<std::size_t>(query.max_pairs, 0xffffffffU);
    max_rays_ = query.max_rays;
    packed_ = !request.unpacks_hits();
    clear();
    return rows_.reserve(request.observer_count);
}

bool Findings::grow_and_clear() noexcept {
    const std::size_t capacity = pairs::with_slack(total().entries);
    if (!slots_.grow(capacity) || !seen_.grow(packed_ ? capacity : 0) ||
        !marks_.grow(capacity / mark_spacing + 1))
        return false;
    clear();
    return true;
}

void Findings::clear() noexcept {
    capacity_ = std::min({slots_.capacity(), (packed_ ? seen_.capacity() : slots_.capacity()),
                          marks_.capacity() * mark_spacing});
    tree_index_ = nullptr;
    total_.store(0, std::memory_order_relaxed);
    rays_.store(0, std::memory_order_relaxed);
    over_limit_.store(false, std::memory_order_relaxed);
}

bool Findings::count_rays(std::uint64_t rays) noexcept {
    if (rays_.fetch_add(rays, std::memory_order_relaxed) + rays > max_rays_)
        over_limit_.store(true, std::memory_order_relaxed);
    return !over_limit();
}

void Findings::switch_to_tree(const std::uint32_t* index) noexcept {
    tree_index_ = index;
    tree_start_ = total();
}

Findings::Claim Findings::claim(std::uint32_t entries, std::uint32_t pairs) noexcept {
    const Place start =
        unpack(total_.fetch_add(std::uint64_t{pairs} << 32 | entries, std::memory_order_relaxed));
    // The first claim over the limit sees it before the word can wrap.
    if (std::uint64_t{start.pairs} + pairs > max_pairs_)
        over_limit_.store(true, std::memory_order_relaxed);
    const std::uint64_t end = std::uint64_t{start.entries} + entries;
    if (entries == 0 || end > capacity_ || over_limit())
        return {nullptr, nullptr, start.pairs};
    // The next claim is likely to be as large, and in a big world its room is in no cache.
    for (std::size_t at = static_cast<std::size_t>(end), last = std::min(at + entries, capacity_); at < last;
         at += 16) {
        SIGHTLANE_PREFETCH(slots_.data() + at);
        if (packed_)
            SIGHTLANE_PREFETCH(seen_.data() + at);
    }
    for (std::size_t mark = (start.entries + mark_spacing - 1) / mark_spacing; mark * mark_spacing < end;
         ++mark)
        marks_[mark] = start;
    return {slots_.data() + start.entries, packed_ ? seen_.data() + start.entries : nullptr, start.pairs};
}

void Findings::write(const Request& request, const Index& index, pairs::PairList& result) const noexcept {
    const Place end = total();
    const std::size_t marks = (end.entries + mark_spacing - 1) / mark_spacing;
    const std::uint32_t tasks =
        task_count(request.executor, end.entries + std::size_t{request.observer_count}, 16384);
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
        const Place stop = start_of(job - row_jobs + 1);
        if (!packed_) {
            std::copy(slots_.data() + start.entries, slots_.data() + stop.entries,
                      result.targets() + start.pairs);
            return;
        }
        const auto unpack_probes = [&](const std::uint32_t* targets, Place from, Place to) {
            request.kernels->write_pairs(targets, slots_.data() + from.entries, seen_.data() + from.entries,
                                         result.targets() + from.pairs, result.targets() + to.pairs);
        };
        const Place turn =
            tree_index_ == nullptr ? stop : std::clamp(tree_start_, start, stop, [](Place a, Place b) {
                return a.entries < b.entries;
            });
        unpack_probes(index.targets().index, start, turn);
        unpack_probes(tree_index_, turn, stop);
    });
}

} // namespace sightlane::perception
