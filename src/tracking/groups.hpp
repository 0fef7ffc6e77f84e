// What an update does only when an agent has several cones or points.
#pragma once

#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

/// Turns the scene's `same_index` into indices, kept in `selves`: for each observer, the first target with
/// its id. False if memory runs out.
[[nodiscard]] bool name_selves_by_id(const Roster& observers, const Roster& targets, Indices& selves,
                                     scene::Scene& scene) noexcept;

/// The search skips only the one target that `self` names, and not the other points of that agent.
[[nodiscard]] inline bool may_see_own_points(const Draft& draft) noexcept {
    return draft.targets.next().has_groups() && draft.scene.names_selves();
}

/// False if memory runs out.
[[nodiscard]] bool copy_without_own_points(const Draft& draft, const scene::PairList& found,
                                           scene::PairList& copy) noexcept;

/// Between judging and stepping: makes the first of the pairs between two agents stand for them all, and
/// gives each point of an agent the position of its first finite one. It lists the seen former pairs that are
/// `gone`: two agents stay in view for as long as any of their pairs does. False if memory runs out.
[[nodiscard]] bool fold_groups(const Draft& draft, Indices& gone) noexcept;

} // namespace sightlane::tracking
