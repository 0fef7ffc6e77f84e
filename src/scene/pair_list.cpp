#include "src/scene/pair_list.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"

#include <algorithm>

namespace sightlane::scene {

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
    lists_filled_ = false;
    return true;
}

bool PairList::resize_empty(std::size_t observer_count, std::size_t target_count,
                            std::size_t pair_count) noexcept {
    constexpr std::size_t quickly_emptied_rows = 256;
    const bool few_are_filled = observer_count > quickly_emptied_rows && observer_count == observer_count_ &&
                                lists_filled_ && filled_count_ < observer_count / 8;
    if (!filled_.reserve(observer_count, filled_count_) || !resize(observer_count, target_count, pair_count))
        return false;
    if (few_are_filled)
        for (const std::uint32_t observer : std::span(filled_.data(), filled_count_))
            rows_[observer] = {0, 0};
    else if (observer_count != 0)
        std::memset(rows_.data(), 0, observer_count * sizeof(Row));
    lists_filled_ = true;
    filled_count_ = 0;
    return true;
}

bool PairList::assign(const PairList& other) noexcept {
    if (!resize(other.observer_count_, other.target_count_, other.pair_count_))
        return false;
    std::copy_n(other.rows(), observer_count_, rows());
    std::copy_n(other.targets(), pair_count_, targets());
    sorted_ = other.sorted_;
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

} // namespace sightlane::scene
