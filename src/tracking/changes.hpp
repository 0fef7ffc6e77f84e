// The few pairs whose sight changes in an update, and their events.
#pragma once

#include "src/tracking/step.hpp"

namespace sightlane::tracking {

/// Events are mostly cache misses, so even this many repay a task.
inline constexpr std::size_t events_per_task = 256;

/// A pair, and its observing agent.
struct Place {
    std::uint32_t pair, agent;
};

class Changes {
public:
    Changes(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Writes the next frame's `gained` and `lost`, and finishes its `seen`. False if memory runs out.
    [[nodiscard]] bool list(const Draft& draft, const Outcome& outcome) noexcept;

    /// In step with the events. The losses are in the former frame.
    [[nodiscard]] std::span<const Place> gains() const noexcept { return gains_.view(); }
    [[nodiscard]] std::span<const Place> losses() const noexcept { return losses_.view(); }
    /// The next pairs that were seen already, and have become alert.
    [[nodiscard]] std::span<const std::uint32_t> alerts() const noexcept { return alerts_.view(); }

    void release_gains() noexcept {
        gains_.release();
        pairs_.release();
    }

private:
    [[nodiscard]] bool list_gains(const Draft& draft, const Outcome& outcome) noexcept;
    [[nodiscard]] bool list_losses(const Draft& draft, const Outcome& outcome) noexcept;

    Allocator allocator_;
    List<Place> gains_{allocator_}, losses_{allocator_};
    Indices alerts_{allocator_}, pairs_{allocator_};
};

/// The event of a next pair.
[[nodiscard]] inline SightEvent event_at(const Draft& draft, Place place) noexcept {
    const Roster& observers = draft.observers.next();
    const Roster& targets = draft.targets.next();
    const std::uint32_t target = draft.next.target[place.pair];
    return {observers.agent_ids[place.agent], targets.ids[target], observers.first_index(place.agent),
            targets.first_of_agent_at(target)};
}

} // namespace sightlane::tracking
