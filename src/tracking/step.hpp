// The work on every pair in view, a block at a time: it is carried over from the former frame, goes through
// the vision kernels, and has its sight and meter brought up to date.
#pragma once

#include "src/search/rim_rule.hpp"
#include "src/tracking/edits.hpp"
#include "src/tracking/rows.hpp"

namespace sightlane::tracking {

/// What `step_pairs` finds, and the room that it keeps between updates.
struct Outcome {
    Outcome(const Allocator& from) noexcept : allocator(from) {}

    Allocator allocator;
    List<std::uint64_t> gained{allocator}, lost{allocator}, alerted{allocator}; ///< A bit for each next pair.
    Indices gone{allocator};                       ///< The seen former pairs that have left view, rising.
    Indices urgency{allocator};                    ///< By next pair, with occlusion.
    Storage<kernels::PairBlock> blocks{allocator}; ///< One for each task.
    Storage<search::BlockRimRule> rim_rules{allocator}; ///< The same, with smoke and radii.
};

/// Fills the next frame's pairs, and the targets of its `seen`. False if memory runs out.
[[nodiscard]] bool step_pairs(const Draft& draft, const Renaming& renaming, const Rows& rows,
                              const Edits& edits, Outcome& outcome) noexcept;

} // namespace sightlane::tracking
