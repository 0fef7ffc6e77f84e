// What an update does only for `TrackingFrame::hold`. A held observer is left out of the search, its row is
// the former one, and what the kernels make of its pairs is overruled before they step.
#pragma once

#include "src/tracking/rows.hpp"

namespace sightlane::tracking {

/// Refuses a mask that holds some of an agent's cones and not the others.
Status check_held_agents(const Roster& observers, MaskView hold) noexcept;

/// Narrows the scene's `where`, to a mask that is kept in `words`. False if memory runs out.
[[nodiscard]] bool leave_out_the_held(MaskView hold, List<std::uint64_t>& words,
                                      scene::Scene& scene) noexcept;

/// Whether a former pair goes on in its held agent's next row.
[[nodiscard]] inline bool stays_held(const Draft& draft, const Renaming& renaming, std::uint32_t row,
                                     std::uint32_t pair) noexcept {
    return renaming.targets[pair] != renaming.gone &&
           draft.scene.takes_part(draft.observers.next().has_groups() ? renaming.cones[pair]
                                                                      : draft.next.row_observer[row]);
}

[[nodiscard]] std::uint32_t count_held_pairs(const Draft& draft, const Renaming& renaming, std::uint32_t row,
                                             PairRange former) noexcept;

/// Between judging and stepping: gives the held pairs the sight that they had and no need for a ray, and
/// fills the next frame's `last_looks`.
void overrule_held_pairs(const Draft& draft, const Renaming& renaming, const Rows& rows,
                         Indices& urgency) noexcept;

} // namespace sightlane::tracking
