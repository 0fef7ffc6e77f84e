// Whether a wall blocks a ray, with no rounding, and where.
#pragma once

#include "kernels/walls/tree/tree_table.hpp"

namespace sightlane::walls {

/// The ends are strictly on opposite sides of the wall's line or plane, and the ray touches the wall. Exact
/// for any finite floats; for others the answer is free.
template <int D>
bool blocks_exactly(const kernels::CloseCall<D>& call) noexcept;

/// The fraction of a cast's hit, to within 2^-23, or 1 if there is none. The far end may lie on the wall.
template <int D>
float fraction_to(const kernels::CloseCall<D>& call, bool surely_crosses) noexcept;

/// On the side of the ray's start, with components of at most 1.
template <int D>
void find_normal(const kernels::CloseCall<D>& call, float (&normal)[3]) noexcept;

} // namespace sightlane::walls
