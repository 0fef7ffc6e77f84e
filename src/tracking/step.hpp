// One update of a block of pairs: the vision kernels, then each pair's sight and meter.
#pragma once

#include "src/pairs/pair_block.hpp"
#include "src/tracking/pairs.hpp"

namespace sightlane::tracking {

class BlockStep {
public:
    static constexpr std::size_t capacity = pairs::PairBlock::capacity;

    BlockStep(const Update& update, std::uint32_t* urgency) noexcept;

    /// Updates the block's pairs, stores them in the next frame from slot `first` on, and clears the block.
    void finish(std::size_t first) noexcept;

    pairs::PairBlock block;
    alignas(64) std::uint32_t source[capacity] = {}; ///< Each pair's former slot, or a blank one.

private:
    void gather_states() noexcept;

    alignas(64) std::uint32_t state_[capacity] = {};
    alignas(64) float meter_[capacity] = {};
    alignas(64) float visibility_[capacity] = {};
    alignas(64) float distance_squared_[capacity] = {};
    alignas(64) std::uint32_t urgency_[capacity];
    std::uint64_t in_gain_cone_[capacity / 64];

    const Update& update_;
    std::uint32_t* all_urgency_;
    kernels::Call gain_call_{}, visibility_call_{}, distance_call_{};
};

} // namespace sightlane::tracking
