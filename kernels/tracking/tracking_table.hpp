// What src/ knows of the tracking kernels.
#pragma once

#include "kernels/isa/tables.hpp"

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

/// The bits of a pair's state. A new pair's is 0.
namespace pair_state {
constexpr std::uint32_t age = (1U << 23) - 1; ///< Updates since its last ray, or since it came into view.
constexpr std::uint32_t blocked = 1U << 23;   ///< There has been an answer, and the last was not clear.
constexpr std::uint32_t asked = 1U << 24;     ///< It has had a ray.
constexpr std::uint32_t clear = 1U << 25;     ///< The last answer.
// These two mean nothing outside the update that sets them.
constexpr std::uint32_t may_keep = 1U << 26;
constexpr std::uint32_t may_gain = 1U << 27;
// At the top, where a vector's signs can be read without a comparison.
constexpr std::uint32_t alert = 1U << 30;
constexpr std::uint32_t seen = 1U << 31;
} // namespace pair_state

/// The least urgency gets the first ray. These two are the greatest, and get none.
constexpr std::uint32_t casts_no_ray = 0x7ffffffeU; ///< The observer is held.
constexpr std::uint32_t at_the_eye = 0x7fffffffU;   ///< The target counts as clear.

/// What the kernels read in place of an array that has never been allocated.
inline constexpr std::uint32_t no_pairs[max_lanes] = {};

/// What is the same for every pair of an update.
struct PairRules {
    std::uint32_t overdue_age;
    float min_visibility;
    float fill; ///< What a visibility of 1 adds to a meter; finite.
    float alert_threshold;
};

/// Some pairs that follow one another, with their inputs side by side. It stays in the first-level cache.
struct PairBlock {
    static constexpr std::uint32_t capacity = 256;
    static constexpr std::uint32_t padded = capacity + max_lanes;
    using Floats = float[padded];
    using Words = std::uint32_t[padded];

    alignas(64) Words target;
    Words state, cone_index, sighting;
    Floats meter;

    /// Where each of the observers' inputs starts among `inputs`.
    enum Input {
        eye = 0,
        forward = 3,
        cone = 6,
        gain_cone = 9,
        cone_factor = 12,
        vertical_fov_degrees,
        up,
        input_count = up + 3
    };
    Floats inputs[input_count];
    Floats offset[3]; ///< Of the target from the eye.
    Floats factor, radius;
    Floats distance_squared;
    Words gainable; ///< Has the bit of `seen` if the target is in the gain cone, and not just forgotten.

    std::uint32_t count;
    bool has_gain_cone;
    bool one_cone; ///< All have the same cone, and the same gain cone.
    bool factored; ///< Some factor is not 1.
    bool shaped;   ///< There are radii or a vertical limit.
    bool has_radii;
};

/// Addresses that the next block will read or write, in cache lines that are fetched while this one is worked
/// on.
struct Upcoming {
    static constexpr std::size_t most = 6;

    std::uintptr_t starts[most];
};

/// Some pairs of the next frame that have been looked at, and where their outcome goes.
struct PairStep {
    std::size_t count;
    const float* visibility;
    std::uint32_t* target;
    std::uint32_t* state;
    float* meter;
    std::uint32_t* urgency;                 ///< With occlusion.
    std::uint64_t *gained, *lost, *alerted; ///< A bit for each pair.
    std::uint32_t* seen;                    ///< The targets of those that are seen.
};

/// Most rows are no longer. `match_rows` takes those up to twice as long, in batches with room for 1,024
/// pairs.
constexpr std::uint32_t short_row = max_lanes;
constexpr std::uint32_t rows_read_ahead = 1024 / short_row;

/// By row: its pairs in the former frame, and those that the search has found now.
struct RowSources {
    const std::uint32_t *former_first, *former_end;
    const std::uint32_t* former_targets; ///< By rising rank, but for those that are in no row now.
    const std::uint32_t* found_first;    ///< With `rows_read_ahead` more that are 0.
    const std::uint32_t* found_targets;  ///< In any order.
    const std::uint32_t* next_first;     ///< With one more, so that it also tells how many were found.
    std::uint32_t* next_targets;         ///< Those of the new pairs are written.
    const std::uint32_t* rank_of;        ///< By target.
};

/// Where `match_rows` adds to each list. It moves them on.
struct RowEdits {
    std::uint32_t* departures; ///< Former pairs.
    std::uint32_t* arrivals;   ///< Next pairs.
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

/// Where the observers of some pairs stand in the user's arrays, if each has a row of its own.
struct BlockRows {
    const std::uint32_t* row_start; ///< From the row of the first pair on, as is `index`.
    const std::uint32_t* index;
    std::uint32_t first_pair, count;
};

constexpr std::size_t most_spread = 6;

/// These work in whole vectors, so their arrays have `max_lanes` elements past the count.
struct TrackingKernels {
    /// For short rows, and for longer ones. Lists the pairs that leave rows and those that enter them, by
    /// rising pair. It starts at row `first`, and returns where it stopped: at `end` at the latest, or at a
    /// row that does not suit it or did not follow the last in the former frame.
    std::uint32_t (*match_rows[2])(const RowSources& rows, std::uint32_t first, std::uint32_t end,
                                   RowEdits& edits);

    /// By the number of columns, less the fewest. Writes the next `count` pairs from the cursor on, and moves
    /// it. An element is four bytes, and those of a new pair are 0.
    void (*carry[most_pair_columns - fewest_pair_columns + 1])(const void* const* former, void* const* block,
                                                               std::uint32_t count, EditCursor& cursor);

    /// By the number of arrays, less 1. Writes each pair's observer's element of each array to its column.
    void (*spread[most_spread])(const float* const* arrays, PairBlock::Floats* const* columns,
                                const BlockRows& rows);
    void (*gather)(const float* array, const std::uint32_t* indices, std::size_t count, float* column);

    /// By dimension less 2. Writes each pair's visibility, distance and `gainable`. A position is three
    /// floats.
    void (*look[2])(PairBlock& block, const float* positions, float edge_visibility, float* visibility,
                    const Upcoming& upcoming);
    /// Without occlusion, and with it. Updates the age, sight, meter, alert and urgency of a block's pairs,
    /// whose `state` and `gainable` are 0 past the count, and returns how many are seen.
    std::size_t (*step[2])(const PairRules& rules, const PairBlock& block, const PairStep& pairs,
                           const Upcoming& upcoming);
    /// The same in two halves, between which groups and holding have their say. The first sets `may_keep` and
    /// `may_gain`. For the second, the states past the count are 0.
    void (*judge[2])(const PairRules& rules, const PairBlock& block, const PairStep& pairs);
    std::size_t (*step_judged)(const PairRules& rules, const PairStep& pairs);

    /// Writes the rising pairs and the urgencies of those below `bound` and those at the eye, and
    /// returns how many.
    std::size_t (*find_urgent)(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                               std::uint32_t* found, std::uint32_t* urgencies);
};

SIGHTLANE_DECLARE_TABLES(TrackingKernels, tracking_tables, exact);

} // namespace sightlane::kernels
