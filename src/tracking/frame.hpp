// What an update leaves behind. A tracker has two, and builds each from the other, so that a failure changes
// nothing.
#pragma once

#include "kernels/tracking/table.hpp"
#include "src/pairs/pair_list.hpp"
#include "src/tracking/positions.hpp"
#include "src/tracking/roster.hpp"

namespace sightlane::tracking {

namespace pair_state = kernels::pair_state;

/// The slots from `first` up to `end`.
struct Slots {
    std::uint32_t first, end;
};

struct Clock {
    [[nodiscard]] bool has_occlusion() const noexcept { return number != last_open; }

    std::uint64_t number = 0;    ///< How many updates there have been.
    std::uint64_t last_open = 0; ///< The number of the last one without occlusion.
    double seconds = 0.0;
    double drained = 0.0; ///< What a meter would have lost since the first update.
};

struct Frame : Clock {
    Frame(const Allocator& from) noexcept : allocator(from) {}

    [[nodiscard]] std::uint32_t pair_count() const noexcept {
        return static_cast<std::uint32_t>(target.size());
    }
    [[nodiscard]] bool has(std::uint32_t slot, std::uint32_t bit) const noexcept {
        return (state[slot] & bit) != 0;
    }
    [[nodiscard]] Slots row(std::uint32_t agent) const noexcept {
        return {row_start[agent], row_start[agent + 1]};
    }

    /// The observing agent of a pair.
    [[nodiscard]] std::uint32_t agent_at(std::uint32_t slot) const noexcept {
        const std::uint32_t* start = row_start.data() + milestones[slot / milestone_spacing];
        start += start[1] <= slot ? 1 : 0;
        start += start[1] <= slot ? 1 : 0;
        while (start[1] <= slot)
            ++start;
        return static_cast<std::uint32_t>(start - row_start.data());
    }
    /// The index of the observer of one of an agent's pairs.
    [[nodiscard]] std::uint32_t observer_at(const Roster& observers, std::uint32_t agent,
                                            std::uint32_t slot) const noexcept {
        return observers.has_groups() ? cone[slot] : observers.by_rank[agent];
    }

    /// The pairs between two agents, in a row's logarithm of time. Either agent may be `no_index`.
    [[nodiscard]] Slots find(std::uint32_t observer_agent, const Roster& targets,
                             std::uint32_t target_agent) const noexcept;
    /// The slot that holds an agent's meter for a target, or `no_index` if it does not see that one.
    [[nodiscard]] std::uint32_t find_seen(std::uint32_t observer_agent, const Roster& targets,
                                          std::uint64_t target_id) const noexcept;

    /// Leaves `seen` with room for them all.
    [[nodiscard]] bool resize_pairs(const Roster& observers, const Roster& targets,
                                    std::size_t count) noexcept;
    /// Call it once `row_start` is filled.
    void set_milestones() noexcept;
    /// Finishes `seen`, whose targets have been written in the order of the slots, from `seen_count`.
    void index_seen(const Roster& observers, const Roster& targets) noexcept;
    /// Makes `forgotten_in_2d`, which has the room.
    void narrow_forgotten() noexcept;
    void shift_origin(Vec3 offset) noexcept;
    [[nodiscard]] bool assign(const Frame& other, const Roster& observers, const Roster& targets) noexcept;

    Allocator allocator;
    List<Vec3> positions{allocator}; ///< By target index. Every point of an agent holds the agent's position.

    /// The pairs in view: a row for each observing agent, by the target's rank and then the observer's index.
    /// A pair's place is its slot. Where several join the same two agents, the first holds their `seen`,
    /// `alert`, meter and visibility.
    Indices row_start{allocator};
    static constexpr std::uint32_t milestone_spacing = 8;
    Indices milestones{allocator}; ///< The agent of every eighth slot.
    Indices cone{allocator};       ///< The observer's index. Empty unless some agent has several.
    Indices target{allocator}, state{allocator};
    List<float> meter{allocator}, visibility{allocator};
    /// Among the `Sightings`: the last clear ray, or the last update without occlusion if that is later.
    /// Empty without occlusion.
    Indices sighting{allocator};

    Indices seen_count{allocator}; ///< By agent.
    pairs::PairList seen{allocator};

    List<SightEvent> gained{allocator}, lost{allocator}, alerted{allocator}, calmed{allocator};
    List<ForgottenEvent3> forgotten{allocator};
    List<ForgottenEvent2> forgotten_in_2d{allocator};

    List<float> ray_ends{allocator}; ///< One array after another: each axis of `from`, then of `to`.
    List<std::uint64_t> ray_observer{allocator}, ray_target{allocator};
    Indices ray_observer_index{allocator}, ray_target_index{allocator};
};

} // namespace sightlane::tracking
