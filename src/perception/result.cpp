#include "src/perception/result.hpp"

#include <algorithm>

namespace sightlane::perception {

bool Result::resize(const World& world, std::size_t pair_count) noexcept {
    // The old rows must outlive a failure to get the pairs.
    Storage<Row> larger(allocator_);
    if (rows_.capacity() < world.observer_count && !larger.reserve(world.observer_count))
        return false;
    if (pair_count > pairs_.capacity() && !pairs_.grow(with_slack(pair_count)))
        return false;
    if (larger.capacity() != 0)
        rows_.swap(larger);
    observer_count_ = world.observer_count;
    target_count_ = world.target_count;
    pair_count_ = pair_count;
    inverted_ = false;
    return true;
}

bool Result::observers_of(std::size_t target, std::span<const std::uint32_t>& observers) noexcept {
    if (!inverted_ && !invert())
        return false;
    observers = {inverse_.data() + inverse_starts_[target], inverse_.data() + inverse_starts_[target + 1]};
    return true;
}

// A counting sort of the pairs by target.
bool Result::invert() noexcept {
    if (!inverse_starts_.reserve(target_count_ + 1) || !inverse_.grow(pairs_.capacity()))
        return false;
    std::uint32_t* const starts = inverse_starts_.data();
    std::fill_n(starts, target_count_ + 1, 0U);
    for (std::size_t i = 0; i < pair_count_; ++i)
        ++starts[pairs_[i]];
    for (std::size_t target = 0; target < target_count_; ++target)
        starts[target + 1] += starts[target];
    for (auto observer = static_cast<std::uint32_t>(observer_count_); observer-- > 0;)
        for (const std::uint32_t target : targets_of(observer))
            inverse_[--starts[target]] = observer;
    inverted_ = true;
    return true;
}

} // namespace sightlane::perception
