// One update of each pair's sight, meter and place in the queue for rays.
#pragma once

#include "kernels/formulas/visibility.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/tracking/table.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool has(Int state, std::uint32_t bit) { return equal(state & bit, bit); }
SIGHTLANE_INLINE Int bit_if(Bool lanes, std::uint32_t bit) { return select(lanes, Int(bit), Int(0U)); }

SIGHTLANE_INLINE Int look(const PairRules& rules, Int old, Bool needs_ray, Bool in_gain_cone,
                          Float visibility) {
    using namespace pair_state;
    const Int state = select(needs_ray, old, (old & ~blocked) | clear);
    const Bool keeps = has(state, clear) & (visibility >= rules.min_visibility);
    const Bool gains = keeps & in_gain_cone & equal(state & barred, 0U);
    return ((state & (barred - 1)) + bit_if(!has(state, age), 1U)) | bit_if(keeps, may_keep) |
           bit_if(gains, may_gain);
}

struct Pair {
    Int state;
    Float meter;
    Bool gained, lost, alerted;
};

/// A pair that is not seen holds no meter: its memory does, and hands it back when sight is gained.
SIGHTLANE_INLINE Pair step(const PairRules& rules, Int state, Float old_meter, Float visibility) {
    using namespace pair_state;
    const Bool kept = has(state, seen | may_keep);
    const Bool lost = equal(state & (seen | may_keep), seen);
    const Bool gained = equal(state & (seen | may_gain), may_gain);
    const Float meter = select(kept, min(old_meter + visibility * rules.fill, 1.0F), 0.0F);
    const Bool alerted = kept & equal(state & alert, 0U) & (meter >= rules.alert_threshold);
    return {(state & (bit_if(kept, seen | alert) | (age | blocked | asked | clear))) | bit_if(gained, seen) |
                bit_if(alerted, alert),
            meter, gained, lost, alerted};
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

// The loops copy their arguments, which a store might otherwise be taken to change.
SIGHTLANE_LOOP void look_at_pairs(const PairRules& given_rules, std::uint32_t* states, std::size_t count,
                                  const PairViews& given_views) {
    const PairRules rules = given_rules;
    const PairViews views = given_views;
    for (std::size_t i = 0; views.cone_factor != nullptr && i < count; i += lane_count)
        store(views.visibility + i, load(views.visibility + i) * fraction(load(views.cone_factor + i)));
    const auto look_at = [&](std::size_t i, Bool needs_ray) {
        const Int state = look(rules, load(states + i), needs_ray, read_lanes(views.in_gain_cone, i),
                               load(views.visibility + i));
        store(states + i, state);
        return state;
    };
    if (views.distance_squared == nullptr)
        for (std::size_t i = 0; i < count; i += lane_count)
            look_at(i, no_lanes());
    else
        for (std::size_t i = 0; i < count; i += lane_count) {
            const Float squared = load(views.distance_squared + i);
            const Bool apart = squared > 0.0F;
            store(views.urgency + i,
                  select(apart, urgency(rules, look_at(i, apart), squared), Int(needs_no_ray)));
        }
}

SIGHTLANE_LOOP std::size_t step_pairs(const PairRules& given_rules, const PairStep& given_pairs) {
    const PairRules rules = given_rules;
    const PairStep pairs = given_pairs;
    std::size_t seen = 0;
    for (std::size_t i = 0; i < pairs.count; i += lane_count) {
        Pair pair = step(rules, load(pairs.state + i), load(pairs.meter + i), load(pairs.visibility + i));
        store(pairs.next_state + i, pair.state);
        store(pairs.next_meter + i, pair.meter);
        write_lanes(pairs.gained, i, pair.gained);
        write_lanes(pairs.lost, i, pair.lost);
        write_lanes(pairs.alerted, i, pair.alerted);
        seen += store_packed(pairs.seen + seen, load(pairs.target + i),
                             to_bits(has(pair.state, pair_state::seen)));
    }
    clear_past(pairs.gained, pairs.count);
    clear_past(pairs.lost, pairs.count);
    clear_past(pairs.alerted, pairs.count);
    return seen;
}

SIGHTLANE_LOOP std::size_t find_urgent(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                                       std::uint32_t* found) {
    std::size_t total = 0;
    const auto keep = [&](std::size_t i, std::uint32_t lanes) {
        // One more than `needs_no_ray` is the lowest signed integer.
        const Bool urgent = !less_signed(bound, load(urgency + i) + 1U);
        total += store_packed(found + total, lane_indices() + static_cast<std::uint32_t>(i),
                              to_bits(urgent) & lanes);
    };
    std::size_t i = 0;
    for (; i + lane_count <= count; i += lane_count)
        keep(i, all_lanes);
    if (i < count)
        keep(i, (1U << (count - i)) - 1);
    return total;
}

} // namespace
} // namespace sightlane::kernels
