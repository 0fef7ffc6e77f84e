// What src/ knows of the tracking kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// The bits of a pair's state. A new pair's is 0.
namespace pair_state {
constexpr std::uint32_t age = (1U << 23) - 1; ///< Updates since its last ray, or since it came into view.
constexpr std::uint32_t blocked = 1U << 23;   ///< There has been an answer, and the last was not clear.
constexpr std::uint32_t asked = 1U << 24;     ///< It has had a ray.
constexpr std::uint32_t clear = 1U << 25;     ///< The last answer.
constexpr std::uint32_t seen = 1U << 26;
constexpr std::uint32_t alert = 1U << 27;
// The rest mean nothing outside the update that sets them.
constexpr std::uint32_t barred = 1U << 28; ///< Just forgotten, so not to be gained.
constexpr std::uint32_t may_keep = 1U << 29;
constexpr std::uint32_t may_gain = 1U << 30;
} // namespace pair_state

/// The urgency of a target at the eye. Every other is less, and the least gets the first ray.
constexpr std::uint32_t needs_no_ray = 0x7fffffffU;

/// What is the same for every pair of an update.
struct PairRules {
    std::uint32_t overdue_age;
    float min_visibility;
    float fill; ///< What a visibility of 1 adds to a meter; finite.
    float alert_threshold;
};

/// What the vision kernels made of some pairs.
struct PairViews {
    float* visibility;
    const std::uint64_t* in_gain_cone;
    const float* cone_factor;      ///< Null for 1.
    const float* distance_squared; ///< Null without occlusion.
    std::uint32_t* urgency;        ///< Written with occlusion.
};

/// Some pairs that have been looked at, and where their outcome goes, which may be the same place.
struct PairStep {
    std::size_t count;
    const std::uint32_t* state; ///< 0 past the count.
    const float* meter;
    const float* visibility;
    const std::uint32_t* target;

    std::uint32_t* next_state;
    float* next_meter;
    std::uint64_t *gained, *lost, *alerted; ///< A bit for each pair.
    std::uint32_t* seen;                    ///< The targets of those that are seen.
};

/// The longest row that `match_rows` takes, and the most rows.
constexpr std::uint32_t short_row = 16;
constexpr std::uint32_t most_matched_rows = 64;
static_assert(short_row == max_lanes);

/// One observer's pairs in the former frame, and those that the search has found now.
struct RowChange {
    std::uint32_t former_first, former_count;
    std::uint32_t found_first, found_count;
    std::uint32_t next_first;
};

struct RowTargets {
    const std::uint32_t* former; ///< By rising rank, but for those that are in no row now.
    const std::uint32_t* found;  ///< In any order.
    const std::uint32_t* rank_of;
};

/// Where `match_rows` adds to each list. It moves them on.
struct RowEdits {
    std::uint32_t* departures;      ///< Former slots.
    std::uint32_t* arrivals;        ///< Next slots,
    std::uint32_t* arrival_targets; ///< and their targets.
};

/// A place in two frames, and the edits from there on. Both lists rise, and end with `no_index`.
struct EditCursor {
    std::uint32_t former, next;
    const std::uint32_t* departures;
    const std::uint32_t* arrivals;
};

/// The target, state and meter, and then the cone and the sighting where a frame has them.
constexpr std::size_t fewest_pair_columns = 3;
constexpr std::size_t most_pair_columns = 5;

/// These work in whole vectors, so their arrays have `max_lanes` elements past the count.
struct TrackingKernels {
    /// Lists the pairs that leave these rows and those that enter them, by rising slot.
    void (*match_rows)(const RowChange* rows, std::uint32_t count, const RowTargets& targets,
                       RowEdits& edits);

    /// By the number of columns, less the fewest. Writes the next `count` pairs from the cursor on, and moves
    /// it. An element is four bytes, and those of a new pair are 0.
    void (*carry[most_pair_columns - fewest_pair_columns + 1])(const void* const* former, void* const* block,
                                                               std::uint32_t count, EditCursor& cursor);

    /// Writes the row of each of `count` slots from `first`, which lies in `row`.
    void (*spread_rows)(const std::uint32_t* row_start, std::uint32_t row, std::uint32_t first,
                        std::uint32_t count, std::uint32_t* rows);

    /// Ages each pair, and sets `may_keep` and `may_gain`.
    void (*look)(const PairRules& rules, std::uint32_t* state, std::size_t count, const PairViews& views);
    /// Turns those into sight, meter and alert, and returns how many are seen.
    std::size_t (*step)(const PairRules& rules, const PairStep& pairs);

    /// Writes the rising slots of those below `bound` and those that need no ray, and returns how many.
    std::size_t (*find_urgent)(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                               std::uint32_t* found);
};

SIGHTLANE_DECLARE_TABLES(TrackingKernels, tracking_tables, exact);

} // namespace sightlane::kernels
