// What a `Tracker` owns.
#pragma once

#include "src/core/burst.hpp"
#include "src/tracking/update.hpp"

namespace sightlane::tracking {

struct History : State {
    using State::State;

    /// To be told how each update, copy or load has ended, and how long the queue was before it. True if it
    /// is time to give memory back.
    [[nodiscard]] bool is_past_a_burst(Status status, std::size_t queued) noexcept {
        if (status == Status::out_of_memory)
            pair_burst.note(Burst::unknown_load);
        if (status != Status::ok)
            return false;
        note_loads(queued);
        return pair_burst.is_over() || memory_burst.is_over();
    }

    /// For `shrink`. What is copied may itself be the rest of a burst.
    [[nodiscard]] bool take_over(const History& other) noexcept {
        if (!assign(other))
            return false;
        note_loads(0);
        return true;
    }

    void note_loads(std::size_t queued) noexcept {
        pair_burst.note(std::size_t{frame().pair_count()} + observers.current().size() +
                        targets.current().size());
        memory_burst.note(memories.footprint() + frame().forgotten.size() + queued);
    }

    Updater updater{allocator};
    Burst pair_burst, memory_burst;
};

} // namespace sightlane::tracking
