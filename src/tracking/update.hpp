// One update in the making.
#pragma once

#include "src/pairs/scene.hpp"
#include "src/tracking/frame.hpp"
#include "src/tracking/queue.hpp"

namespace sightlane::tracking {

/// Copies of the observers' vectors with their components side by side, or null. One is a single cache miss.
struct ObserverRecords {
    const float* eyes;     ///< Three floats each.
    const float* forwards; ///< A float for each dimension.
};

/// Only `next` is written until nothing can fail.
struct Update {
    [[nodiscard]] bool has_groups() const noexcept {
        return observers.current().has_groups() || observers.next().has_groups() ||
               targets.current().has_groups() || targets.next().has_groups();
    }

    /// The former pairs between a next agent and the agent of a next target.
    [[nodiscard]] Slots former_slots(std::uint32_t agent, std::uint32_t target) const noexcept {
        return former.find(observers.former_agent(agent), targets.current(),
                           targets.former_agent(targets.next().agent_of[target]));
    }
    [[nodiscard]] bool was_seen(std::uint32_t agent, std::uint32_t target) const noexcept {
        const Slots slots = former_slots(agent, target);
        return slots.first != slots.end && former.has(slots.first, pair_state::seen);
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
    ObserverRecords records;
};

} // namespace sightlane::tracking
