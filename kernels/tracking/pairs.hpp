// One update of each pair's sight, meter and place in the queue for rays, and the searches for what changed.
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
};

/// A pair that is not seen holds no meter: its memory does, and hands it back when sight is gained.
SIGHTLANE_INLINE Pair step(const PairRules& rules, Pair old, Float visibility) {
    using namespace pair_state;
    const Bool kept = has(old.state, seen | may_keep);
    const Bool lost = equal(old.state & (seen | may_keep), seen);
    const Bool gained = equal(old.state & (seen | may_gain), may_gain);
    const Float meter = select(kept, min(old.meter + visibility * rules.fill, 1.0F), 0.0F);
    const Bool alerted = kept & equal(old.state & alert, 0U) & (meter >= rules.alert_threshold);
    return {(old.state & (bit_if(kept, seen | alert) | (age | blocked | asked | clear))) |
                bit_if(gained, seen | changed) | bit_if(alerted, alert | changed) | bit_if(lost, changed),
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

// The loops copy their arguments, which a store might otherwise be taken to change.
SIGHTLANE_LOOP void look_at_pairs(const PairRules& given_rules, const PairArrays& given_pairs,
                                  const PairViews& given_views) {
    const PairRules rules = given_rules;
    const PairArrays pairs = given_pairs;
    const PairViews views = given_views;
    for (std::size_t i = 0; views.cone_factor != nullptr && i < pairs.count; i += lane_count)
        store(pairs.visibility + i, load(pairs.visibility + i) * fraction(load(views.cone_factor + i)));
    const auto look_at = [&](std::size_t i, Bool needs_ray) {
        const Int state = look(rules, load(pairs.state + i), needs_ray, read_lanes(views.in_gain_cone, i),
                               load(pairs.visibility + i));
        store(pairs.state + i, state);
        return state;
    };
    if (views.distance_squared == nullptr)
        for (std::size_t i = 0; i < pairs.count; i += lane_count)
            look_at(i, no_lanes());
    else
        for (std::size_t i = 0; i < pairs.count; i += lane_count) {
            const Float squared = load(views.distance_squared + i);
            const Bool apart = squared > 0.0F;
            store(views.urgency + i,
                  select(apart, urgency(rules, look_at(i, apart), squared), Int(needs_no_ray)));
        }
}

SIGHTLANE_LOOP void step_pairs(const PairRules& given_rules, const PairArrays& given_pairs) {
    const PairRules rules = given_rules;
    const PairArrays pairs = given_pairs;
    for (std::size_t i = 0; i < pairs.count; i += lane_count) {
        Pair pair = step(rules, {load(pairs.state + i), load(pairs.meter + i)}, load(pairs.visibility + i));
        store(pairs.state + i, pair.state);
        store(pairs.meter + i, pair.meter);
    }
}

/// It does the same work whatever the count, which leaves the CPU nothing to mispredict.
SIGHTLANE_LOOP bool holds_all(const std::uint32_t* held, const std::uint32_t* wanted, std::uint32_t count) {
    constexpr std::uint32_t vectors = short_row / lane_count;
    Bool found[vectors];
    for (Bool& lanes : found)
        lanes = no_lanes();
    SIGHTLANE_UNROLL(16)
    for (std::uint32_t i = 0; i < short_row; ++i) {
        // Past the count, the shift gives 0 and the first is taken again.
        const Int one = held[i & (i - count) >> 27];
        for (std::uint32_t v = 0; v < vectors; ++v)
            found[v] = found[v] | equal(load(wanted + v * lane_count), one);
    }
    std::uint32_t bits = 0;
    for (std::uint32_t v = 0; v < vectors; ++v)
        bits |= to_bits(found[v]) << v * lane_count;
    return (~bits & ((1U << count) - 1)) == 0;
}

SIGHTLANE_INLINE Int slots_at(std::size_t i) { return lane_indices() + static_cast<std::uint32_t>(i); }

template <class Value, class Test>
SIGHTLANE_INLINE std::size_t pack(std::size_t count, std::uint32_t* packed, Value value_at, Test test_at) {
    std::size_t total = 0;
    const auto keep = [&](std::size_t i, std::uint32_t lanes) {
        total += store_packed(packed + total, value_at(i), to_bits(test_at(i)) & lanes);
    };
    std::size_t i = 0;
    for (; i + lane_count <= count; i += lane_count)
        keep(i, all_lanes);
    if (i < count)
        keep(i, (1U << (count - i)) - 1);
    return total;
}

SIGHTLANE_LOOP std::size_t find_changed(const std::uint32_t* state, std::size_t count, std::uint32_t* found) {
    return pack(count, found, slots_at,
                [&](std::size_t i) { return has(load(state + i), pair_state::changed); });
}

SIGHTLANE_LOOP std::size_t find_urgent(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                                       std::uint32_t* found) {
    // One more than `needs_no_ray` is the lowest signed integer.
    return pack(count, found, slots_at,
                [&](std::size_t i) { return !less_signed(bound, load(urgency + i) + 1U); });
}

SIGHTLANE_LOOP std::size_t pack_seen(const std::uint32_t* state, const std::uint32_t* target,
                                     std::size_t count, std::uint32_t* seen) {
    return pack(
        count, seen, [&](std::size_t i) { return load(target + i); },
        [&](std::size_t i) { return has(load(state + i), pair_state::seen); });
}

} // namespace
} // namespace sightlane::kernels
