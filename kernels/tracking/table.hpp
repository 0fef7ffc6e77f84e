// What src/ knows of the tracking kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// The bits of a pair's state. A new pair's is 0.
namespace pair_state {
constexpr std::uint32_t age = (1U << 26) - 1; ///< Updates since its last ray, or since it came into view.
constexpr std::uint32_t asked = 1U << 26;     ///< It has had a ray.
constexpr std::uint32_t clear = 1U << 27;     ///< The last answer.
constexpr std::uint32_t seen = 1U << 28;
constexpr std::uint32_t alert = 1U << 29;
constexpr std::uint32_t just_gained = 1U << 30;
constexpr std::uint32_t just_alerted = 1U << 31;
} // namespace pair_state

/// What is the same for every pair of an update.
struct PairRules {
    std::uint32_t forced; ///< `pair_state::clear` without occlusion, else 0.
    std::uint32_t overdue_age;
    float fill; ///< What a visibility of 1 adds to a meter; finite.
    float alert_threshold;
};

/// One update of some pairs.
struct PairStep {
    std::size_t count;
    PairRules rules;
    const std::uint64_t* in_gain_cone;
    const float* visibility;
    const float* distance_squared; ///< Null if no `urgency` is wanted.
    std::uint32_t* state;
    float* meter;
    std::uint32_t* urgency; ///< Below 2^31; the least gets the first ray.
};

/// These work in whole vectors, so their arrays have `max_lanes` elements past the count.
struct TrackingKernels {
    void (*step)(const PairStep& step);

    /// Each writes the rising slots of the pairs that it finds, and returns how many.
    std::size_t (*find_news)(const std::uint32_t* state, std::size_t count, std::uint32_t* found);
    /// Takes the states before an update, and each pair's slot after it: all ones for none.
    std::size_t (*find_lost)(const std::uint32_t* state, const std::uint32_t* moved_to, std::uint32_t forced,
                             std::size_t count, std::uint32_t* found);
    std::size_t (*find_below)(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                              std::uint32_t* found);
};

SIGHTLANE_DECLARE_TABLES(TrackingKernels, tracking_tables, exact);

} // namespace sightlane::kernels
