// All that a tracker knows, and the steps of an update in order. It is compiled once for both dimensions.
#pragma once

#include "src/perception/engine.hpp"
#include "src/tracking/changes.hpp"
#include "src/tracking/rays.hpp"
#include "src/tracking/rows.hpp"

namespace sightlane::tracking {

/// What `copy_from` and `save` carry.
struct State {
    explicit State(const Allocator& from) noexcept : allocator(from) {}

    [[nodiscard]] Frame& frame() noexcept { return frames[current]; }
    [[nodiscard]] const Frame& frame() const noexcept { return frames[current]; }

    [[nodiscard]] Contact3 seen_contact(std::uint32_t slot) const noexcept;
    [[nodiscard]] std::optional<Contact3> contact(IdPair ids) const noexcept;
    [[nodiscard]] std::size_t contact_count(std::uint64_t observer) const noexcept;

    /// Calls `visit(contact)` for each of an observer's contacts, for as long as it returns true.
    template <class Visit>
    void for_each_contact(std::uint64_t observer, Visit visit) const noexcept {
        const std::uint32_t agent = observers.current().find_agent(observer);
        if (agent == no_index)
            return;
        // A row may be mostly unseen. One that is not is quicker to walk than to search.
        const Roster& roster = targets.current();
        std::uint32_t slot = frame().row_start[agent];
        for (const std::uint32_t target : frame().seen.targets_of(observers.current().first_index(agent))) {
            if (!frame().has(slot, pair_state::seen))
                slot = frame().find(agent, roster, roster.agent_of[target]).first;
            if (!visit(seen_contact(slot++)))
                return;
        }
        memories.for_each_of(agent,
                             [&](const Memory& memory) { return visit(memory.contact(frame().drained)); });
    }

    void shift_origin(Vec3 offset) noexcept;
    /// On failure nothing changes.
    Status assign(const State& other) noexcept;

    Allocator allocator;
    Frame frames[2] = {allocator, allocator};
    std::size_t current = 0;
    Rosters observers{allocator}, targets{allocator};
    Memories memories{allocator};
    RayQueue rays{allocator};
    Queue queue{allocator};
};

/// The state, with the search and the room that an update works in.
class History : public State {
public:
    using State::State;

    Status update(const pairs::Scene& scene, const TrackingFrame& given,
                  const TrackingOptions& options) noexcept;

private:
    Status prepare_rosters(const TrackingFrame& given) noexcept;
    void release_first_burst() noexcept;

    int updates_ = 0; ///< Of this object, up to 2.
    perception::Engine engine_{allocator};
    Forgets forgets_{allocator};
    RowMatcher rows_{allocator};
    StepLists step_{allocator};
    ChangeLists changes_{allocator};
};

/// `invalid_argument` or `size_mismatch` for what no update would take, whatever its time.
Status check_frame(const pairs::Scene& scene, const TrackingFrame& frame,
                   const TrackingOptions& options) noexcept;

} // namespace sightlane::tracking
