// One update in the making.
#pragma once

#include "src/pairs/scene.hpp"
#include "src/tracking/frame.hpp"
#include "src/tracking/queue.hpp"

namespace sightlane::tracking {

/// Only `next` is written until nothing can fail.
struct Update {
    [[nodiscard]] bool has_groups() const noexcept {
        return observers.current().has_groups() || observers.next().has_groups() ||
               targets.current().has_groups() || targets.next().has_groups();
    }
    [[nodiscard]] IdPair former_ids(std::uint32_t slot) const noexcept {
        return {observers.current().ids[former.observer[slot]], targets.current().ids[former.target[slot]]};
    }
    [[nodiscard]] IdPair next_ids(std::uint32_t slot) const noexcept {
        return {observers.next().ids[next.observer[slot]], targets.next().ids[next.target[slot]]};
    }

    /// The former pairs between the two agents of a next pair.
    [[nodiscard]] Slots former_slots(std::uint32_t slot) const noexcept {
        return former.find(observers.former_agent(observers.next().agent_of[next.observer[slot]]),
                           targets.current(),
                           targets.former_agent(targets.next().agent_of[next.target[slot]]));
    }

    const pairs::Scene& scene;
    const TrackingFrame& frame;
    const TrackingOptions& options;
    const Frame& former;
    Frame& next;
    const Rosters& observers;
    const Rosters& targets;
    const Forgets& forgets;
    kernels::PairRules rules;
};

} // namespace sightlane::tracking
