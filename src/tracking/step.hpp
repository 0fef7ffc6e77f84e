// The work on every pair in view: the vision kernels, then its sight and meter.
#pragma once

#include "src/pairs/pair_block.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// The room that `step_pairs` keeps between updates.
struct StepLists {
    StepLists(const Allocator& allocator) noexcept
        : observers(allocator), targets(allocator), urgency(allocator) {}

    pairs::Records observers, targets;
    Indices urgency;
};

/// Takes the next frame's pairs with their former states. With occlusion it fills `urgency` for each. False
/// if memory runs out.
[[nodiscard]] bool step_pairs(const Update& update, Indices& losses, StepLists& lists) noexcept;

} // namespace sightlane::tracking
