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
constexpr std::uint32_t changed = 1U << 31; ///< Gained, lost or alerted.
} // namespace pair_state

/// The urgency of a target at the eye. Every other is less, and the least gets the first ray.
constexpr std::uint32_t needs_no_ray = 0x7fffffffU;

/// The longest row that `holds_all` takes.
constexpr std::uint32_t short_row = 16;

/// What is the same for every pair of an update.
struct PairRules {
    std::uint32_t overdue_age;
    float min_visibility;
    float fill; ///< What a visibility of 1 adds to a meter; finite.
    float alert_threshold;
};

/// Some pairs that follow one another.
struct PairArrays {
    std::size_t count;
    std::uint32_t* state;
    float* meter;
    float* visibility;
};

/// What the vision kernels made of them.
struct PairViews {
    const std::uint64_t* in_gain_cone;
    const float* cone_factor;      ///< Null for 1.
    const float* distance_squared; ///< Null without occlusion.
    std::uint32_t* urgency;        ///< Written with occlusion.
};

/// These work in whole vectors, so their arrays have `max_lanes` elements past the count.
struct TrackingKernels {
    /// Ages each pair, and sets `may_keep` and `may_gain`.
    void (*look)(const PairRules& rules, const PairArrays& pairs, const PairViews& views);
    /// Turns those into sight, meter and alert, and sets `changed`.
    void (*step)(const PairRules& rules, const PairArrays& pairs);

    /// Whether each of `wanted` is among `held`. Both have `count` elements, from 1 to `short_row`, and
    /// `wanted` may be read up to `short_row`.
    bool (*holds_all)(const std::uint32_t* held, const std::uint32_t* wanted, std::uint32_t count);

    /// Each of these three returns how many it wrote. The first two write rising slots.
    std::size_t (*find_changed)(const std::uint32_t* state, std::size_t count, std::uint32_t* found);
    /// Those below `bound`, and those that need no ray.
    std::size_t (*find_urgent)(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                               std::uint32_t* found);
    std::size_t (*pack_seen)(const std::uint32_t* state, const std::uint32_t* target, std::size_t count,
                             std::uint32_t* seen);
};

SIGHTLANE_DECLARE_TABLES(TrackingKernels, tracking_tables, exact);

} // namespace sightlane::kernels
