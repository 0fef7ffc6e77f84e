#include "src/pairs/pair_block.hpp"

namespace sightlane::pairs {

Input<float> PairBlock::of_observer(const Input<float>& input) noexcept {
    Input<float> result = input;
    for (int c = 0; c < input.width && !input.single; ++c) {
        assert(spread_count_ < most_spread);
        spread_[spread_count_] = input.arrays[c];
        result.arrays[c] = by_observer_[spread_count_++];
    }
    return result;
}

Input<float> PairBlock::of_target(const Input<float>& input) noexcept {
    Input<float> result = input;
    for (int c = 0; c < input.width && !input.single; ++c) {
        assert(gathered_count_ < most_gathered);
        gathered_[gathered_count_] = input.arrays[c];
        result.arrays[c] = by_target_[gathered_count_++];
    }
    return result;
}

void PairBlock::gather_targets() noexcept {
    for (std::size_t c = 0; c < gathered_count_; ++c)
        for (std::size_t i = 0; i < size_; ++i)
            by_target_[c][i] = gathered_[c][targets_[i]];
}

} // namespace sightlane::pairs
