// The work on every pair in view, a block at a time: it is carried over from the former frame, goes through
// the vision kernels, and has its sight and meter brought up to date.
#pragma once

#include "src/tracking/edits.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// What `step_pairs` finds, and the room that it keeps between updates.
struct StepLists {
    StepLists(const Allocator& from) noexcept : allocator(from) {}

    Allocator allocator;
    Storage<kernels::PairBlock> blocks{allocator}; ///< One for each task.
    /// A bit for each next slot.
    List<std::uint64_t> gained{allocator}, lost{allocator}, alerted{allocator};
    Indices gone{allocator};    ///< The rising former slots of the seen pairs that have left view.
    Indices urgency{allocator}; ///< By next slot, with occlusion.
};

/// Fills the next frame's pairs, and the targets of its `seen`. False if memory runs out.
[[nodiscard]] bool step_pairs(const Update& update, const Edits& edits, StepLists& lists) noexcept;

} // namespace sightlane::tracking
