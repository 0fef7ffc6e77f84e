// Chooses the grid. The choice sets the speed and the order of the results, never which pairs are found, and
// depends on the inputs alone.
#pragma once

#include "src/perception/request.hpp"

namespace sightlane::perception {

/// No grid for this many targets has more cells.
std::uint32_t cell_budget(std::uint32_t target_count) noexcept;

/// Whether an index could not repay its cost, whatever the agents' places.
bool is_small(const Request& request) noexcept;

/// A small world gets one cell, which is brute force.
kernels::Grid plan_grid(const Request& request) noexcept;

} // namespace sightlane::perception
