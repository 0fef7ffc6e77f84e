// Whether things with a radius cover a visible tile.
#pragma once

#include "kernels/fog/fog_table.hpp"

namespace sightlane::fog {

/// The call's inputs are the position and the radius. Its mask arrives with the answers for the centres.
void apply_radii(const kernels::GroundFrame& frame, kernels::FogResult result,
                 const kernels::Call& call) noexcept;

} // namespace sightlane::fog
