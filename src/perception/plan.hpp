// Chooses the grids. The choice sets the speed and the order of the results, never which pairs are found, and
// depends on the inputs alone.
#pragma once

#include "src/perception/request.hpp"

namespace sightlane::perception {

/// No plan for these counts has more keys.
std::size_t most_keys(const Request& request) noexcept;

/// Whether an index could not repay its cost, whatever the agents' places.
bool is_small(const Request& request) noexcept;

/// A small world gets one cell, which is brute force.
kernels::Grids plan_grids(const Request& request) noexcept;

} // namespace sightlane::perception
