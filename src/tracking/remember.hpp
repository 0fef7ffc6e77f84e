// What an update puts into memory and takes out, and the events that come of it.
#pragma once

#include "src/tracking/changes.hpp"
#include "src/tracking/state.hpp"

namespace sightlane::tracking {

class Remembering {
public:
    Remembering(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// For `commit`, in the memories and the next frame's events. False if memory runs out.
    [[nodiscard]] bool make_room(const Draft& draft, const Changes& changes, State& state) noexcept;

    /// Changes the memories, and finishes the next frame's meters and events.
    void commit(const Draft& draft, const Changes& changes, State& state) noexcept;

    void release_gains() noexcept { recalls_.release(); }

private:
    class Pass;

    /// A memory that a forget or a despawn ends, if there is one.
    struct Doomed {
        std::uint64_t target;
        std::uint32_t former_agent;
    };
    /// What a gain has found.
    struct Recall {
        Memories::Handle memory;
        bool calmed, alerted;
    };

    [[nodiscard]] bool list_doomed(const Draft& draft, const Memories& memories) noexcept;

    Allocator allocator_;
    bool is_idle_ = false; ///< The update changes no memory, as most of a small game's do not.
    List<Doomed> doomed_{allocator_};
    List<Recall> recalls_{allocator_};
    Indices stimulus_order_{allocator_};
};

} // namespace sightlane::tracking
