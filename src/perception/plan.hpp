// Chooses the grid. The choice sets the speed and the order of the results, never which pairs are found, and
// depends on the inputs alone.
#pragma once

#include "src/perception/world.hpp"

namespace sightlane::perception {

struct Plan {
    kernels::Grid grid;
    /// The axis along which cells are narrow and adjacent in memory, then the two that number such rows.
    int order[3];
};

/// No plan for this many targets has more cells.
std::uint32_t cell_budget(std::uint32_t target_count) noexcept;

/// Whether an index could not repay its cost, whatever the agents' places.
bool is_small(const World& world) noexcept;

/// A plan with one cell is brute force.
Plan make_plan(const World& world) noexcept;

} // namespace sightlane::perception
