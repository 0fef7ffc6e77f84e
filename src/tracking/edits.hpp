// How one frame's pairs differ from the last one's. Every other pair stays, in the same order.
#pragma once

#include "kernels/tracking/tracking_table.hpp"
#include "src/core/list.hpp"

#include <sightlane/vectors.hpp>

#include <algorithm>

namespace sightlane::tracking {

/// The pairs rise, and `no_index` follows the last of each list.
struct Edits {
    Edits(const Allocator& from) noexcept : allocator(from) {}

    /// Where a copy of the pairs stands when it reaches this next pair.
    [[nodiscard]] kernels::EditCursor cursor_at(std::uint32_t next) const noexcept {
        const std::uint32_t* const arrival = std::lower_bound(arrivals.begin(), arrivals.end(), next);
        const auto stayed = next - static_cast<std::uint32_t>(arrival - arrivals.begin());
        const auto number = [&](const std::uint32_t* departure) {
            return static_cast<std::uint32_t>(departure - departures.begin());
        };
        const std::uint32_t* const departure =
            std::partition_point(departures.begin(), departures.end(),
                                 [&](const std::uint32_t& pair) { return pair - number(&pair) < stayed; });
        return {stayed + number(departure), next, departure, arrival};
    }

    Allocator allocator;
    Indices departures{allocator}; ///< Former pairs.
    Indices arrivals{allocator};   ///< Next pairs.
};

/// Follows pairs from one frame to the next. It is asked for rising pairs.
class PairFollower {
public:
    explicit PairFollower(const Edits& edits) noexcept : edits_(edits) {}

    /// `no_index` for a pair that has left.
    [[nodiscard]] std::uint32_t next_pair(std::uint32_t former) noexcept {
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
