// What an update leaves behind. A tracker has two, and builds each from the other, so that a failure changes
// nothing.
#pragma once

#include "src/tracking/memories.hpp"
#include "src/tracking/roster.hpp"

#include <sightlane/tracking.hpp>

namespace sightlane::tracking {

/// Where and when nothing was known to hide a target.
struct Sighting {
    double seconds;
    Vec3 position;
};

struct Frame {
    Frame(const Allocator& from) noexcept : allocator(from) {}

    [[nodiscard]] std::size_t pair_count() const noexcept { return target.size(); }
    [[nodiscard]] bool has_occlusion() const noexcept { return number != last_open; }

    [[nodiscard]] bool assign(const Frame& other) noexcept {
        number = other.number;
        last_open = other.last_open;
        seconds = other.seconds;
        drained = other.drained;
        const auto copy = [&](auto... lists) {
            return ((this->*lists).assign((other.*lists).view()) && ...);
        };
        return observers.assign(other.observers) && targets.assign(other.targets) &&
               copy(&Frame::positions, &Frame::latest_memory, &Frame::row_start, &Frame::target,
                    &Frame::state, &Frame::meter, &Frame::visibility, &Frame::sighting, &Frame::gained,
                    &Frame::lost, &Frame::alerted, &Frame::ray_ends, &Frame::ray_observer,
                    &Frame::ray_target);
    }

    Allocator allocator;
    std::uint64_t number = 0;
    std::uint64_t last_open = 0; ///< The number of the last update without occlusion.
    double seconds = 0.0;
    double drained = 0.0; ///< What a meter would have lost since the first update.

    Roster observers{allocator}, targets{allocator};
    List<Vec3> positions{allocator};     ///< By index. Also where every seen target was last seen.
    List<Link> latest_memory{allocator}; ///< By the observer's rank.

    /// The pairs in view, a row for each observer by rank, each by rising target id. A pair's place is its
    /// slot.
    Indices row_start{allocator};
    Indices target{allocator};
    Indices state{allocator};
    List<float> meter{allocator};
    List<float> visibility{allocator};
    /// The last clear ray, or the last update without occlusion if that is later. Unset until a pair has had
    /// either, and empty without occlusion.
    List<Sighting> sighting{allocator};

    List<SightEvent> gained{allocator}, lost{allocator}, alerted{allocator};

    List<float> ray_ends{allocator}; ///< One array after another: each axis of `from`, then of `to`.
    List<std::uint64_t> ray_observer{allocator}, ray_target{allocator};
};

/// Names the observer of each pair in a rising sequence.
class RowCursor {
public:
    /// `row_start` ends in this many copies of the pair count.
    static constexpr std::size_t look_ahead = 16;

    explicit RowCursor(const Frame& frame) noexcept : row_start_(frame.row_start.data()) {}

    std::uint32_t rank_at(std::uint32_t slot) noexcept {
        // Counting the rows passed, where a search would stop at one, leaves the CPU little to mispredict.
        std::uint32_t passed = 0;
        do {
            const std::uint32_t* ends = row_start_ + rank_ + 1;
            passed = 0;
            for (std::size_t i = 0; i < look_ahead; ++i)
                passed += ends[i] <= slot ? 1U : 0U;
            rank_ += passed;
        } while (passed == look_ahead);
        return rank_;
    }

private:
    const std::uint32_t* row_start_;
    std::uint32_t rank_ = 0;
};

} // namespace sightlane::tracking
