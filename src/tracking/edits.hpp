// How one frame's pairs differ from the last one's. Every other pair stays, in the same order.
#pragma once

#include "kernels/tracking/table.hpp"
#include "src/core/list.hpp"

#include <sightlane/vectors.hpp>

#include <algorithm>

namespace sightlane::tracking {

/// What the kernels read in place of an array that has never been allocated.
inline constexpr std::uint32_t no_pairs[kernels::max_lanes] = {};

/// The slots rise, and `no_index` follows the last of each list.
struct Edits {
    Edits(const Allocator& from) noexcept : allocator(from) {}

    /// Where a copy of the pairs stands when it reaches this next slot.
    [[nodiscard]] kernels::EditCursor cursor_at(std::uint32_t next) const noexcept {
        const std::uint32_t* const arrival = std::lower_bound(arrivals.begin(), arrivals.end(), next);
        const auto stayed = next - static_cast<std::uint32_t>(arrival - arrivals.begin());
        const auto number = [&](const std::uint32_t* departure) {
            return static_cast<std::uint32_t>(departure - departures.begin());
        };
        const std::uint32_t* const departure =
            std::partition_point(departures.begin(), departures.end(),
                                 [&](const std::uint32_t& slot) { return slot - number(&slot) < stayed; });
        return {stayed + number(departure), next, departure, arrival};
    }

    Allocator allocator;
    Indices departures{allocator}; ///< Former slots.
    Indices arrivals{allocator};   ///< Next slots.

    /// The former pairs by their next indices.
    const std::uint32_t *former_targets = nullptr, *former_cones = nullptr;
};

/// Follows pairs from one frame to the next. It is asked for rising slots.
class SlotFollower {
public:
    explicit SlotFollower(const Edits& edits) noexcept : edits_(edits) {}

    /// `no_index` for a pair that has left.
    [[nodiscard]] std::uint32_t next_slot(std::uint32_t former) noexcept {
        while (edits_.departures[departed_] < former)
            ++departed_;
        if (edits_.departures[departed_] == former)
            return no_index;
        while (edits_.arrivals[arrived_] <= former - departed_ + arrived_)
            ++arrived_;
        return former - departed_ + arrived_;
    }

private:
    const Edits& edits_;
    std::uint32_t departed_ = 0, arrived_ = 0;
};

} // namespace sightlane::tracking
