// What an update does only for `lose_after_seconds`. Sight, meters and memories take no notice of it: it
// keeps back finished events.
#pragma once

#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

/// Once the next frame has its losses. False if memory runs out.
[[nodiscard]] bool make_room_for_waiting(const Draft& draft) noexcept;

/// Once the next frame has all its events: makes its `waiting`, and takes out of `lost` and `gained` what is
/// not to be reported.
void keep_losses_waiting(const Draft& draft) noexcept;

} // namespace sightlane::tracking
