// The few contacts that change in an update: their events, and what they put into memory or take out.
#pragma once

#include "src/tracking/memories.hpp"
#include "src/tracking/step.hpp"

namespace sightlane::tracking {

/// The lists that `Changes` keeps between updates for their room.
struct ChangeLists {
    /// A pair's slot, and its observing agent.
    struct Place {
        std::uint32_t slot, agent;
    };
    struct Doomed {
        std::uint64_t target;
        std::uint32_t was; ///< The former agent.
    };

    ChangeLists(const Allocator& from) noexcept : allocator(from) {}

    Allocator allocator;
    Indices slots{allocator};
    List<Place> gains{allocator};
    List<Place> losses{allocator};  ///< In the former frame.
    List<Doomed> doomed{allocator}; ///< Memories that a forget or a despawn ends.
    Indices order{allocator};       ///< Of the stimuli.
};

class Changes {
public:
    Changes(const Update& update, const Queue& queue, const Sightings& sightings, ChangeLists& lists,
            Memories& memories) noexcept
        : update_(update), next_(update.next), stimuli_(queue.stimuli.view()), sightings_(sightings),
          lists_(lists), memories_(memories) {}

    /// Lists the gained, the alerted and the lost, and makes room for `commit`; false if memory runs out.
    [[nodiscard]] bool prepare(const StepLists& found) noexcept;

    /// Changes the memories, and finishes the meters and events.
    void commit() noexcept;

private:
    using Place = ChangeLists::Place;

    [[nodiscard]] bool list_slots(const List<std::uint64_t>& mask) noexcept;
    [[nodiscard]] bool list_gains() noexcept;
    [[nodiscard]] bool list_alerts() noexcept;
    [[nodiscard]] bool merge_losses(const Indices& gone) noexcept;
    [[nodiscard]] bool list_losses() noexcept;
    [[nodiscard]] bool find_doomed() noexcept;
    [[nodiscard]] bool make_room() noexcept;

    void remember_losses() noexcept;
    void recall_gains() noexcept;
    void apply_stimuli() noexcept;

    [[nodiscard]] bool ends_at_once(const SightEvent& loss) const noexcept;
    [[nodiscard]] Memory memory_of(Place place, std::uint64_t target) const noexcept;
    [[nodiscard]] SightEvent event_at(Place place) const noexcept;
    /// The target's index is left for `commit` to find, for all the events together.
    [[nodiscard]] SightEvent event_of(std::uint32_t agent, std::uint64_t target) const noexcept;
    void report_forgotten(const SightEvent& event, const Memory& memory) noexcept;
    void raise(std::uint32_t slot, float amount, const SightEvent& event) noexcept;

    const Update& update_;
    Frame& next_;
    std::span<const Stimulus3> stimuli_;
    const Sightings& sightings_;
    ChangeLists& lists_;
    Memories& memories_;
    Memories::Expiry expiry_{};
    std::size_t ended_losses_ = 0, alert_losses_ = 0, blocked_losses_ = 0;
};

} // namespace sightlane::tracking
