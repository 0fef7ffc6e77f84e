// Chooses the grids. The choice sets the speed and the order of the results, never which pairs are found, and
// depends on the inputs alone.
#pragma once

#include "src/search/request.hpp"

namespace sightlane::search {

/// The i-th of a sample of `count` things. Steps of the golden ratio fall in with no period of their order.
inline std::size_t sample_index(std::uint32_t i, std::uint32_t count) noexcept {
    const std::uint64_t fraction = i * 0x9e3779b9U;
    return static_cast<std::size_t>(fraction * count >> 32);
}

/// No plan for these counts has more keys.
std::size_t most_keys(const Request& request) noexcept;

/// Whether an index could not repay its cost, whatever the agents' places.
bool is_small(const Request& request) noexcept;

/// A small world gets one cell, which is brute force.
kernels::Grids plan_grids(const Request& request) noexcept;

} // namespace sightlane::search
