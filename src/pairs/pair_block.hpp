// A block of pairs with their inputs side by side, which is the form that the element-wise kernels take.
#pragma once

#include "kernels/pairs/block_table.hpp"
#include "src/core/input.hpp"
#include "src/core/list.hpp"

#include <sightlane/perception.hpp>

#include <initializer_list>

namespace sightlane::pairs {

/// How many floats one element of all these inputs holds.
template <class... Inputs>
inline constexpr std::size_t
    floats_in = (std::extent_v<decltype(components_of(std::declval<Inputs>()).arrays)> + ...);

/// The scene's inputs, with room for one more cone and float for each observer and one more float for each
/// target.
inline constexpr std::size_t most_spread =
    floats_in<decltype(Observers3::eye), decltype(Observers3::forward), decltype(Observers3::cone),
              decltype(Observers3::vertical_fov_degrees), decltype(Observers3::up), ConeIn, FloatIn>;
inline constexpr std::size_t most_gathered =
    floats_in<decltype(Targets3::position), decltype(Targets3::radius), FloatIn>;
static_assert(most_gathered <= most_spread);

constexpr std::size_t in_whole_units(std::size_t floats) noexcept {
    return (floats + kernels::record_unit - 1) / kernels::record_unit * kernels::record_unit;
}

/// The inputs of one side, with each agent's floats together, so that a pair reads one cache line for them.
class Records {
public:
    Records(const Allocator& allocator) noexcept : floats_(allocator) {}

    /// Packs those of `inputs` that are arrays; false if memory runs out. Element i becomes record
    /// `places[i]`, or record i if there are none.
    [[nodiscard]] bool pack(std::initializer_list<Input<float>> inputs, std::size_t count,
                            const std::uint32_t* places = nullptr) noexcept;

private:
    friend class PairBlock;

    List<float> floats_;
    const float* sources_[most_spread] = {};
    std::size_t width_ = 0;
};

/// Lives on a task's stack, and stays in the first-level cache.
class PairBlock {
public:
    static constexpr std::size_t capacity = 256;

    PairBlock(const Records& observers, const Records& targets) noexcept
        : observers_(observers), targets_(targets) {}

    /// Each returns a packed input with an element for each pair of the block. A single value stays where it
    /// is.
    [[nodiscard]] Input<float> of_observer(const Input<float>& input) const noexcept {
        return columns_of(input, observers_, by_observer_);
    }
    [[nodiscard]] Input<float> of_target(const Input<float>& input) const noexcept {
        return columns_of(input, targets_, by_target_);
    }

    /// Both arrays name records up to the next multiple of `kernels::max_lanes`.
    void fill(const std::uint32_t* observers, const std::uint32_t* targets, std::size_t count) noexcept;

private:
    using Column = float[capacity];

    static Input<float> columns_of(Input<float> input, const Records& records,
                                   const Column* columns) noexcept;

    alignas(64) Column by_observer_[in_whole_units(most_spread)];
    alignas(64) Column by_target_[in_whole_units(most_gathered)];
    const Records& observers_;
    const Records& targets_;
};

} // namespace sightlane::pairs
