// All that a tracker knows: what `copy_from` and `save` carry. It is compiled once for both dimensions.
#pragma once

#include "src/tracking/frame.hpp"
#include "src/tracking/memories.hpp"
#include "src/tracking/queue.hpp"
#include "src/tracking/tickets.hpp"

namespace sightlane::tracking {

class State {
public:
    explicit State(const Allocator& from) noexcept : allocator(from) {}

    [[nodiscard]] Frame& frame() noexcept { return frames_[current_]; }
    [[nodiscard]] const Frame& frame() const noexcept { return frames_[current_]; }
    /// The other frame, which nobody reads.
    [[nodiscard]] Frame& spare_frame() noexcept { return frames_[1 - current_]; }
    /// Goes over to the spare frame and the next rosters.
    void turn_over() noexcept {
        observers.commit();
        targets.commit();
        current_ = 1 - current_;
    }

    [[nodiscard]] Contact3 seen_contact(std::uint32_t pair) const noexcept;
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
        std::uint32_t pair = frame().pairs_of(agent).first;
        for (const std::uint32_t target : frame().seen.targets_of(observers.current().first_index(agent))) {
            if (!frame().has(pair, pair_state::seen))
                pair = frame().find(agent, roster, roster.ids[target]);
            if (!visit(seen_contact(pair++)))
                return;
        }
        memories.for_each_of(agent,
                             [&](const Memory& memory) { return visit(memory.contact(frame().drained)); });
    }

    void shift_origin(Vec3 offset) noexcept;
    /// If memory runs out, nothing changes.
    [[nodiscard]] bool assign(const State& other) noexcept;

    Allocator allocator;
    Rosters observers{allocator}, targets{allocator};
    Memories memories{allocator};
    Tickets tickets{allocator};
    Queue queue{allocator};

private:
    Frame frames_[2] = {allocator, allocator};
    std::size_t current_ = 0;
};

} // namespace sightlane::tracking
