// A block of pairs with their inputs side by side, which is the form that the element-wise kernels take.
#pragma once

#include "kernels/isa/tables.hpp"
#include "src/core/input.hpp"

#include <sightlane/perception.hpp>

#include <cassert>

namespace sightlane::pairs {

/// How many floats one element of all these inputs holds.
template <class... Inputs>
inline constexpr std::size_t
    floats_in = (std::extent_v<decltype(components_of(std::declval<Inputs>()).arrays)> + ...);

/// Lives on a task's stack, and stays in the first-level cache. Name the inputs once; then `append` pairs,
/// `gather_targets`, run kernels over what was named, and `clear`.
class PairBlock {
public:
    static constexpr std::size_t capacity = 256;

    /// Each returns `input` with an element for each pair of the block. A single value stays where it is.
    [[nodiscard]] Input<float> of_observer(const Input<float>& input) noexcept;
    [[nodiscard]] Input<float> of_target(const Input<float>& input) noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] std::size_t room() const noexcept { return capacity - size_; }
    [[nodiscard]] const std::uint32_t* targets() const noexcept { return targets_; }
    void clear() noexcept { size_ = 0; }

    SIGHTLANE_INLINE void prefetch_observer(std::size_t observer) const noexcept {
        for (std::size_t c = 0; c < spread_count_; ++c)
            SIGHTLANE_PREFETCH(spread_[c] + observer);
    }

    void append(std::size_t observer, std::span<const std::uint32_t> targets) noexcept {
        assert(targets.size() <= room());
        // Most rows take one round, so the branch is predicted.
        for (std::size_t i = size_; i < size_ + targets.size(); i += kernels::max_lanes)
            for (std::size_t c = 0; c < spread_count_; ++c) {
                const float value = spread_[c][observer];
                for (std::size_t lane = 0; lane < kernels::max_lanes; ++lane)
                    by_observer_[c][i + lane] = value;
            }
        for (const std::uint32_t target : targets)
            targets_[size_++] = target;
    }

    void gather_targets() noexcept;

private:
    /// The scene's inputs, and room for one more cone and float for each observer and one more float for each
    /// target.
    static constexpr std::size_t most_spread =
        floats_in<decltype(Observers3::eye), decltype(Observers3::forward), decltype(Observers3::cone),
                  decltype(Observers3::vertical_fov_degrees), decltype(Observers3::up), ConeIn, FloatIn>;
    static constexpr std::size_t most_gathered =
        floats_in<decltype(Targets3::position), decltype(Targets3::radius), FloatIn>;

    alignas(64) float by_observer_[most_spread][capacity + kernels::max_lanes];
    alignas(64) float by_target_[most_gathered][capacity];
    alignas(64) std::uint32_t targets_[capacity];
    const float* spread_[most_spread] = {};
    const float* gathered_[most_gathered] = {};
    std::size_t spread_count_ = 0, gathered_count_ = 0, size_ = 0;
};

} // namespace sightlane::pairs
