// All that a tracker knows, and the steps of an update in order. Nothing here depends on the dimension.
#pragma once

#include "src/perception/engine.hpp"
#include "src/tracking/changes.hpp"
#include "src/tracking/rays.hpp"

namespace sightlane::tracking {

class History {
public:
    explicit History(const Allocator& allocator) noexcept : allocator_(allocator) {}

    [[nodiscard]] const Frame& frame() const noexcept { return frames_[current_]; }

    Status update(const pairs::Scene& scene, const TrackingFrame& given,
                  const TrackingOptions& options) noexcept;
    Status answer(std::uint64_t ticket, MaskView clear) noexcept {
        return rays_.answer(frame(), ticket, clear);
    }
    Status assign(const History& other) noexcept;

    /// Calls `visit(contact)` for each contact, for as long as it returns true.
    template <class Visit>
    void for_each_contact(std::uint64_t observer, Visit visit) const noexcept {
        const std::uint32_t rank = frame().observers.rank_of(observer);
        if (rank == no_index)
            return;
        for (std::uint32_t i = frame().row_start[rank]; i < frame().row_start[rank + 1]; ++i)
            if (is_seen(i) && !visit(seen_contact(i)))
                return;
        memories_.for_each(frame().latest_memory[rank],
                           [&](const Memory& memory) { return visit(remembered_contact(memory)); });
    }

    [[nodiscard]] bool find_contact(std::uint64_t observer, std::uint64_t target,
                                    Contact3& contact) const noexcept;

private:
    Status check(const pairs::Scene& scene, const TrackingFrame& given,
                 const TrackingOptions& options) const noexcept;
    [[nodiscard]] bool is_seen(std::uint32_t slot) const noexcept {
        return (frame().state[slot] & kernels::pair_state::seen) != 0;
    }
    [[nodiscard]] Contact3 seen_contact(std::uint32_t slot) const noexcept;
    [[nodiscard]] Contact3 remembered_contact(const Memory& memory) const noexcept;

    Allocator allocator_;
    Frame frames_[2] = {allocator_, allocator_};
    std::size_t current_ = 0;
    Memories memories_{allocator_};
    RayQueue rays_{allocator_};

    perception::Engine engine_{allocator_};
    RosterChange observer_change_{allocator_}, target_change_{allocator_};
    PairUpdater pairs_{allocator_};
    Changes changes_{allocator_};
};

} // namespace sightlane::tracking
