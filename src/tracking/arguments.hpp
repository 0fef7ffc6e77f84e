// The checks of an update's arguments that need no state. `update` and `explain` share them.
#pragma once

#include "src/scene/scene.hpp"

#include <sightlane/tracking.hpp>

namespace sightlane::tracking {

/// Fills in `scene`, or refuses what no update would take.
template <int D>
Status check_arguments(const Observers<D>& observers, const Targets<D>& targets, const TrackingFrame& frame,
                       const TrackingOptions& options, scene::Scene& scene) noexcept;

} // namespace sightlane::tracking
