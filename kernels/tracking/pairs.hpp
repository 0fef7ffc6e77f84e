// One update of each pair's sight, meter and place in the queue for rays, and the searches for what changed.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/tracking/table.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool has(Int state, std::uint32_t bit) { return equal(state & bit, bit); }
SIGHTLANE_INLINE Int bit_if(Bool lanes, std::uint32_t bit) { return select(lanes, Int(bit), Int(0U)); }

struct Pair {
    Int state;
    Float meter;
};

/// A pair that is not seen holds no meter: its memory does, and hands it back when sight is gained.
SIGHTLANE_INLINE Pair step_pair(const PairRules& rules, Pair old, Bool in_gain_cone, Float visibility) {
    using namespace pair_state;
    const Int state = old.state | rules.forced;
    const Bool kept = has(state, clear | seen);
    const Bool gained = equal(state & (clear | seen), clear) & in_gain_cone;
    const Float meter = select(kept, min(old.meter + visibility * rules.fill, 1.0F), 0.0F);
    const Bool alerted = kept & equal(state & alert, 0U) & (meter >= rules.alert_threshold);
    const Int carried = state & (bit_if(kept, seen | alert) | (age | asked | clear));
    return {(carried + bit_if(!has(state, age), 1U)) | bit_if(gained, seen | just_gained) |
                bit_if(alerted, alert | just_alerted),
            meter};
}

/// Overdue pairs by age, then new ones by distance, then the rest by distance over age. A positive float's
/// bits rise with its value.
SIGHTLANE_INLINE Int urgency(const PairRules& rules, Int state, Float distance_squared) {
    const Int age = state & pair_state::age;
    const Bool asked = has(state, pair_state::asked);
    const Int nearness = as_bits(distance_squared / select(asked, square(to_float(age)), 1.0F)) >> 2;
    return select(less_signed(age, rules.overdue_age), nearness + select(asked, Int(2U << 29), Int(1U << 29)),
                  Int(pair_state::age) - age);
}

SIGHTLANE_LOOP void step_pairs(const PairStep& given) {
    const PairStep step = given;
    for (std::size_t i = 0; i < step.count; i += lane_count) {
        const Pair pair = step_pair(step.rules, {load(step.state + i), load(step.meter + i)},
                                    read_lanes(step.in_gain_cone, i), load(step.visibility + i));
        store(step.state + i, pair.state);
        store(step.meter + i, pair.meter);
        if (step.distance_squared != nullptr)
            store(step.urgency + i, urgency(step.rules, pair.state, load(step.distance_squared + i)));
    }
}

template <class Test>
SIGHTLANE_INLINE std::size_t find_pairs(std::size_t count, std::uint32_t* found, Test test_at) {
    std::size_t total = 0;
    const auto keep = [&](std::size_t i, std::uint32_t lanes) {
        const Int slots = lane_indices() + static_cast<std::uint32_t>(i);
        total += store_packed(found + total, slots, to_bits(test_at(i)) & lanes);
    };
    std::size_t i = 0;
    for (; i + lane_count <= count; i += lane_count)
        keep(i, all_lanes);
    if (i < count)
        keep(i, (1U << (count - i)) - 1);
    return total;
}

SIGHTLANE_LOOP std::size_t find_news(const std::uint32_t* state, std::size_t count, std::uint32_t* found) {
    return find_pairs(count, found, [&](std::size_t i) {
        return unequal(load(state + i) & (pair_state::just_gained | pair_state::just_alerted), 0U);
    });
}

SIGHTLANE_LOOP std::size_t find_lost(const std::uint32_t* state, const std::uint32_t* moved_to,
                                     std::uint32_t forced, std::size_t count, std::uint32_t* found) {
    return find_pairs(count, found, [&](std::size_t i) {
        const Int old = load(state + i) | forced;
        return has(old, pair_state::seen) & (equal(load(moved_to + i), ~0U) | !has(old, pair_state::clear));
    });
}

SIGHTLANE_LOOP std::size_t find_below(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                                      std::uint32_t* found) {
    return find_pairs(count, found, [&](std::size_t i) { return less_signed(load(urgency + i), bound); });
}

} // namespace
} // namespace sightlane::kernels
