// What an update does only when an agent has several cones or points.
#pragma once

#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// Takes out of each row the other points of the agent that its `self` names, and returns how many pairs are
/// left.
std::size_t skip_own_points(const pairs::Scene& scene, const Roster& targets,
                            pairs::PairList& in_view) noexcept;

/// Gives each point of an agent the position of its first finite one.
void share_positions(const Roster& targets, const List<Vec3>& positions) noexcept;

/// Between looking and stepping: makes the first of the pairs between two agents stand for them all. It lists
/// the former slots of the seen pairs that are `gone`: two agents stay in view for as long as any of their
/// pairs does.
[[nodiscard]] bool fold_groups(const Update& update, Indices& gone) noexcept;

} // namespace sightlane::tracking
