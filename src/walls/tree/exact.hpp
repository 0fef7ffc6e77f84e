// Whether a wall blocks a ray, with no rounding.
#pragma once

#include "kernels/walls/tree/tree_table.hpp"

namespace sightlane::walls {

/// The ends are strictly on opposite sides of the wall's line or plane, and the ray touches the wall. Exact
/// for any finite floats; for others the answer is free.
bool blocks_exactly(const kernels::CloseCall<2>& call) noexcept;
bool blocks_exactly(const kernels::CloseCall<3>& call) noexcept;

} // namespace sightlane::walls
