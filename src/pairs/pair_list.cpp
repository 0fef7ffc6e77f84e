#include "src/pairs/pair_list.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::pairs {

bool PairList::resize(std::size_t observer_count, std::size_t target_count, std::size_t pair_count) noexcept {
    // The old rows must outlive a failure to get the pairs.
    Storage<Row> larger(allocator_);
    if (rows_.capacity() < observer_count && !larger.reserve(observer_count))
        return false;
    if (pair_count != 0 && pair_count + kernels::max_lanes > targets_.capacity() &&
        !targets_.grow(with_slack(pair_count)))
        return false;
    if (larger.capacity() != 0)
        rows_.swap(larger);
    observer_count_ = observer_count;
    target_count_ = target_count;
    pair_count_ = pair_count;
    inverted_ = false;
    sorted_ = false;
    return true;
}

void PairList::sort_rows(const Executor& executor) noexcept {
    constexpr std::size_t rows_per_task = 512;
    const auto sort = active(kernels::row_sort_tables).sort_rows;
    run_over_range(executor, observer_count_, rows_per_task,
                   [&](Range range) { sort(rows_.data() + range.first, range.count, targets_.data()); });
    sorted_ = true;
}

bool PairList::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (!inverted_ && !invert())
        return false;
    observers = {inverse_.data() + inverse_starts_[target], inverse_.data() + inverse_starts_[target + 1]};
    return true;
}

// A counting sort of the pairs by target.
bool PairList::invert() noexcept {
    if (!inverse_starts_.reserve(target_count_ + 1) || !inverse_.grow(targets_.capacity()))
        return false;
    std::uint32_t* const starts = inverse_starts_.data();
    std::fill_n(starts, target_count_ + 1, 0U);
    for (std::size_t i = 0; i < pair_count_; ++i)
        ++starts[targets_[i]];
    for (std::size_t target = 0; target < target_count_; ++target)
        starts[target + 1] += starts[target];
    for (auto observer = static_cast<std::uint32_t>(observer_count_); observer-- > 0;)
        for (const std::uint32_t target : targets_of(observer))
            inverse_[--starts[target]] = observer;
    inverted_ = true;
    return true;
}

} // namespace sightlane::pairs
