// The few contacts that change in an update: their events, and what they put into memory or take out.
#pragma once

#include "src/tracking/memories.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

/// The lists that `Changes` keeps between updates for their room.
struct ChangeLists {
    ChangeLists(const Allocator& from) noexcept : allocator(from) {}

    Allocator allocator;
    Indices losses{allocator}; ///< Former slots.
    Indices gains{allocator};  ///< Next slots.
    Indices due{allocator};    ///< Former agents with a memory that may expire or calm.
    Indices doomed{allocator}; ///< Memories that a forget or a despawn ends.
    Indices order{allocator};  ///< Of the stimuli.
};

class Changes {
public:
    Changes(const Update& update, const Queue& queue, ChangeLists& lists, Memories& memories) noexcept
        : update_(update), next_(update.next), stimuli_(queue.stimuli.view()), lists_(lists),
          memories_(memories) {}

    /// Lists the gained and the lost, and makes room for `commit`; false if memory runs out.
    [[nodiscard]] bool prepare() noexcept;

    /// Changes the memories, and finishes the meters and events.
    void commit() noexcept;

private:
    [[nodiscard]] bool find_changed_pairs() noexcept;
    [[nodiscard]] bool list_losses() noexcept;
    [[nodiscard]] bool find_doomed() noexcept;
    [[nodiscard]] bool find_due() noexcept;

    void remember_losses() noexcept;
    void recall_gains() noexcept;
    void age_memories() noexcept;
    void apply_stimuli() noexcept;

    [[nodiscard]] bool has_expired(double seconds) const noexcept {
        return next_.seconds - seconds > double{update_.options.memory_seconds};
    }
    [[nodiscard]] bool ends_at_once(const SightEvent& loss) const noexcept;
    [[nodiscard]] Memory memory_of(std::uint32_t former_slot, IdPair ids) const noexcept;
    [[nodiscard]] SightEvent event_of(IdPair ids, std::uint32_t agent) const noexcept;
    void report_forgotten(const Memory& memory, std::uint32_t agent) noexcept;
    void raise(std::uint32_t slot, float amount, const SightEvent& event) noexcept;

    const Update& update_;
    Frame& next_;
    std::span<const Stimulus3> stimuli_;
    ChangeLists& lists_;
    Memories& memories_;
    std::size_t most_added_ = 0, most_forgotten_ = 0, most_calmed_ = 0;
};

} // namespace sightlane::tracking
