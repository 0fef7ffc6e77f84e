// The work on every pair in view: the vision kernels, then its sight and meter.
#pragma once

#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// Takes the next frame's pairs with their former states. With occlusion it fills `urgency` for each. False
/// if memory runs out.
[[nodiscard]] bool step_pairs(const Update& update, Indices& losses, Indices& urgency) noexcept;

} // namespace sightlane::tracking
