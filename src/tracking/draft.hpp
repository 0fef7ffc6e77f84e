// One update in the making, as each of its steps sees it.
#pragma once

#include "src/scene/scene.hpp"
#include "src/tracking/frame.hpp"
#include "src/tracking/memory_log.hpp"
#include "src/tracking/queue.hpp"

namespace sightlane::tracking {

/// Of the tracker's state it can write only `next`, which no user can see yet.
struct Draft {
    /// Whether an agent has several cones or points, in either frame.
    [[nodiscard]] bool has_groups() const noexcept {
        return observers.current().has_groups() || observers.next().has_groups() ||
               targets.current().has_groups() || targets.next().has_groups();
    }
    [[nodiscard]] bool holds(std::uint32_t row) const noexcept {
        return given.hold && (*given.hold)[next.row_observer[row]];
    }

    /// The first former pair that joins the same two agents as this next one, if they saw each other. Else
    /// `no_index`.
    [[nodiscard]] std::uint32_t seen_before(std::uint32_t pair) const noexcept {
        return former.find_seen(observers.former_agent(next.agent_at(pair)), targets.current(),
                                targets.next().ids[next.target[pair]]);
    }
    [[nodiscard]] IdPair ids_at(std::uint32_t pair) const noexcept {
        return {observers.next().agent_ids[next.agent_at(pair)], targets.next().ids[next.target[pair]]};
    }

    [[nodiscard]] Age age() const noexcept { return {next.seconds, double{options.memory_seconds}}; }
    [[nodiscard]] const Executor& executor() const noexcept { return options.query.executor; }

    const scene::Scene& scene;
    const TrackingFrame& given;
    const TrackingOptions& options;
    const Rosters& observers;
    const Rosters& targets;
    const Forgets& forgets;
    const Frame& former;
    Frame& next;

    float fill;             ///< What a visibility of 1 adds to the meter of a pair that stays seen; finite.
    float gain_fill;        ///< The same for one that is gained.
    double drained_on_gain; ///< The drain's clock when a target that is gained now came into sight.
    bool has_smoke;         ///< Some occluder has.
};

} // namespace sightlane::tracking
