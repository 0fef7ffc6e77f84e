// What an update leaves behind. A tracker has two, and builds each from the other, so that a failure changes
// nothing.
//
// The pairs in view lie in one sequence, and are known by their number in it. Each observing agent's are a
// row. With guards 4 and 9 who have targets in view, and many who have none:
//
//   row_agent   4        9
//   row_start   0        3     5
//   target      2  5  8  2  7
#pragma once

#include "kernels/tracking/tracking_table.hpp"
#include "src/scene/pair_list.hpp"
#include "src/tracking/positions.hpp"
#include "src/tracking/roster.hpp"

#include <algorithm>

namespace sightlane::tracking {

namespace pair_state = kernels::pair_state;

/// The pairs from `first` up to `end`.
struct PairRange {
    [[nodiscard]] std::uint32_t size() const noexcept { return end - first; }

    std::uint32_t first, end;
};

/// A `lost()` event that `lose_after_seconds` keeps back. Its pair has a memory.
struct WaitingLoss {
    SightEvent event;
    double since;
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

    [[nodiscard]] std::uint32_t row_count() const noexcept {
        return static_cast<std::uint32_t>(row_agent.size());
    }
    [[nodiscard]] std::uint32_t pair_count() const noexcept {
        return static_cast<std::uint32_t>(target.size());
    }
    [[nodiscard]] bool has(std::uint32_t pair, std::uint32_t bit) const noexcept {
        return (state[pair] & bit) != 0;
    }
    [[nodiscard]] PairRange pairs_in(std::uint32_t row) const noexcept {
        return {row_start[row], row_start[row + 1]};
    }

    /// Whether every row's number is its agent's. There is a row.
    [[nodiscard]] bool rows_are_agents() const noexcept {
        return row_agent[row_count() - 1] == row_count() - 1;
    }
    /// An agent's row, or `no_index`.
    [[nodiscard]] std::uint32_t row_of(std::uint32_t agent) const noexcept {
        if (agent < row_count() && rows_are_agents())
            return agent;
        const std::uint32_t* const found = std::lower_bound(row_agent.begin(), row_agent.end(), agent);
        return found != row_agent.end() && *found == agent
                   ? static_cast<std::uint32_t>(found - row_agent.begin())
                   : no_index;
    }
    [[nodiscard]] PairRange pairs_of(std::uint32_t agent) const noexcept {
        const std::uint32_t row = row_of(agent);
        return row != no_index ? pairs_in(row) : PairRange{0, 0};
    }

    /// The row that holds a pair. It is seldom more than two after the milestone's, so those take no branch.
    [[nodiscard]] std::uint32_t row_at(std::uint32_t pair) const noexcept {
        const std::uint32_t* start = row_start.data() + milestones[pair / milestone_spacing];
        start += start[1] <= pair ? 1 : 0;
        start += start[1] <= pair ? 1 : 0;
        while (start[1] <= pair)
            ++start;
        return static_cast<std::uint32_t>(start - row_start.data());
    }
    [[nodiscard]] std::uint32_t agent_at(std::uint32_t pair) const noexcept {
        return rows_are_agents() ? row_at(pair) : row_agent[row_at(pair)];
    }
    /// The index of the observer of one of a row's pairs.
    [[nodiscard]] std::uint32_t observer_at(std::uint32_t row, std::uint32_t pair) const noexcept {
        return cone.empty() ? row_observer[row] : cone[pair];
    }

    /// When a pair's observer last looked, and where the target was then.
    [[nodiscard]] Sighting last_look(std::uint32_t pair) const noexcept {
        return last_looks.empty() ? Sighting{seconds, positions[target[pair]]} : last_looks[pair];
    }

    /// The first of the pairs between an agent and a target, or `no_index`.
    [[nodiscard]] std::uint32_t find(std::uint32_t agent, const Roster& targets,
                                     std::uint64_t target_id) const noexcept;
    /// The same, but `no_index` too if it is not seen.
    [[nodiscard]] std::uint32_t find_seen(std::uint32_t agent, const Roster& targets,
                                          std::uint64_t target_id) const noexcept {
        const std::uint32_t pair = find(agent, targets, target_id);
        return pair != no_index && has(pair, pair_state::seen) ? pair : no_index;
    }

    /// A frame is built by these calls in order. Each that can fail is false if memory runs out.
    [[nodiscard]] bool resize_rows(std::size_t count) noexcept;
    void give_each_a_row(const Roster& observers) noexcept;
    /// Leaves `seen` with room for them all.
    [[nodiscard]] bool resize_pairs(const Roster& observers, const Roster& targets,
                                    std::size_t count) noexcept;
    /// Sets the milestones, once `row_start` is filled.
    void index_rows() noexcept;
    /// Finishes `seen`, whose targets have been written in the order of the pairs, from `seen_count`.
    void index_seen(const Roster& targets) noexcept;
    [[nodiscard]] bool resize_rays(int dimension, std::size_t count) noexcept;
    /// Empties the events other than gains and losses.
    void clear_memory_events() noexcept {
        alerted.set_size(0);
        calmed.set_size(0);
        forgotten.set_size(0);
        forgotten_in_2d.set_size(0);
    }
    /// Makes `forgotten_in_2d`, which has the room.
    void narrow_forgotten() noexcept;

    void shift_origin(Vec3 offset) noexcept;
    [[nodiscard]] bool assign(const Frame& other) noexcept;

    Allocator allocator;
    List<Vec3> positions{allocator}; ///< By target index. Every point of an agent holds the agent's position.

    /// The rows go by rising agent. An agent with no pair may have an empty row, or none.
    Indices row_agent{allocator};
    Indices row_observer{allocator}; ///< The agent's first index.
    Indices row_start{allocator};    ///< One more than the rows, and then zeros for the kernels to read.
    Indices seen_count{allocator};
    static constexpr std::uint32_t milestone_spacing = 8;
    Indices milestones{allocator}; ///< The row of every eighth pair.

    /// A row's pairs go by the target's rank and then the observer's index. Where several join the same two
    /// agents, the first holds their `seen`, `alert`, meter and visibility.
    Indices target{allocator}, state{allocator};
    List<float> meter{allocator}, visibility{allocator};
    Indices cone{allocator};              ///< The observer's index. Empty unless some agent has several.
    List<Sighting> last_looks{allocator}; ///< Empty unless the update had a `hold`.
    /// Among the `Sightings`: the last clear ray, or the last look without occlusion if that is later. Empty
    /// without occlusion.
    Indices sighting{allocator};

    scene::PairList seen{allocator};

    List<SightEvent> gained{allocator}, lost{allocator}, alerted{allocator}, calmed{allocator};
    List<ForgottenEvent3> forgotten{allocator};
    List<ForgottenEvent2> forgotten_in_2d{allocator};
    List<WaitingLoss> waiting{allocator}; ///< In the order of events.

    List<float> ray_ends{allocator}; ///< One array after another: each axis of `from`, then of `to`.
    List<std::uint64_t> ray_observer{allocator}, ray_target{allocator};
    Indices ray_observer_index{allocator}, ray_target_index{allocator};
};

} // namespace sightlane::tracking
