// A block of pairs with their inputs side by side, which is the form that the kernels take.
#pragma once

#include "src/tracking/pairs.hpp"

namespace sightlane::tracking {

/// Lives on a task's stack, and stays in the first-level cache.
class Stage {
public:
    static constexpr std::size_t capacity = 256;

    Stage(const Update& update, std::uint32_t* urgency) noexcept;

    SIGHTLANE_INLINE void prefetch_observer(std::size_t index) const noexcept {
        for (std::size_t c = 0; c < spread_count_; ++c)
            SIGHTLANE_PREFETCH(spread_[c] + index);
    }

    /// Gives the `count` pairs at `at` their observer.
    void spread_observer(std::size_t index, std::size_t at, std::size_t count) noexcept {
        // Most rows take one round, so the branch is predicted.
        for (std::size_t i = at; i < at + count; i += kernels::max_lanes)
            for (std::size_t c = 0; c < spread_count_; ++c) {
                const float value = spread_[c][index];
                for (std::size_t lane = 0; lane < kernels::max_lanes; ++lane)
                    by_observer_[c][i + lane] = value;
            }
    }

    /// Updates the first `count` pairs, and stores them in the next frame at `first`.
    void finish(std::size_t first, std::size_t count) noexcept;

    alignas(64) std::uint32_t target[capacity] = {};
    alignas(64) std::uint32_t source[capacity] = {}; ///< The pair's former position, or a blank one.

private:
    static constexpr std::size_t most_spread = 16;

    Input spread(const Input& input) noexcept;
    void gather(std::size_t count) noexcept;

    alignas(64) float by_observer_[most_spread][capacity + kernels::max_lanes];
    alignas(64) float position_[3][capacity];
    alignas(64) float factor_[capacity];
    alignas(64) float radius_[capacity];
    alignas(64) std::uint32_t state_[capacity] = {};
    alignas(64) float meter_[capacity] = {};
    alignas(64) float visibility_[capacity] = {};
    alignas(64) float distance_squared_[capacity] = {};
    alignas(64) std::uint32_t urgency_[capacity];
    std::uint64_t in_gain_cone_[capacity / 64];

    const Update& update_;
    std::uint32_t* all_urgency_;
    const float* spread_[most_spread] = {};
    std::size_t spread_count_ = 0;
    kernels::Call gain_call_{}, visibility_call_{}, distance_call_{};
};

} // namespace sightlane::tracking
