// One update of each pair's sight, meter and need for a ray, and the search for the pairs that get one.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/tracking/blocks.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool has(Int state, std::uint32_t bit) { return equal(state & bit, bit); }
SIGHTLANE_INLINE Int bit_if(Bool lanes, std::uint32_t bit) { return only_in(lanes, bit); }

/// A pair's state, one update older, and whether its sight may be kept or gained.
struct Verdict {
    Int state;
    Bool keeps;
    Int gainable; ///< Has the bit of `seen` if one that `keeps` may also be gained.
};

/// Overdue pairs by age, then new ones by distance, then the rest by distance over age. A positive float's
/// bits rise with its value.
SIGHTLANE_INLINE Int urgency(const PairRules& rules, Int state, Float distance_squared) {
    const Int age = state & pair_state::age;
    const Bool asked = has(state, pair_state::asked);
    const Int nearness = as_bits(distance_squared / select(asked, square(to_float(age)), 1.0F)) >> 2;
    return select(less_signed(age, rules.overdue_age), nearness + select(asked, Int(2U << 29), Int(1U << 29)),
                  Int(pair_state::age) - age);
}

/// With `rays`, it also writes the urgencies.
template <bool rays>
SIGHTLANE_INLINE Verdict judge(const PairRules& rules, const PairBlock& block, const PairStep& pairs,
                               std::size_t i) {
    using namespace pair_state;
    const Int old = load(block.state + i);
    Int state = old + 1U + bit_if(has(old, age), ~0U);
    Bool keeps = load(pairs.visibility + i) >= rules.min_visibility;
    if constexpr (rays) {
        const Float squared = load(block.distance_squared + i);
        store(pairs.urgency + i, select(squared > 0.0F, urgency(rules, state, squared), Int(at_the_eye)));
        state = select(squared > 0.0F, state, (state & ~blocked) | clear);
        keeps = keeps & has(state, clear);
    } else {
        state = (state & ~blocked) | clear;
    }
    return {state, keeps, load(block.gainable + i)};
}

SIGHTLANE_INLINE Bool is_seen(Int state) {
    static_assert(pair_state::seen == 1U << 31);
    return less_signed(state, 0U);
}

struct Pair {
    Int state;
    Float meter;
    Bool alerted;
};

/// A pair that is not seen holds no meter: its memory does, and hands it back when sight is gained.
SIGHTLANE_INLINE Pair step(const PairRules& rules, Verdict verdict, Float old_meter, Float visibility) {
    using namespace pair_state;
    const Int kept = only_in(verdict.keeps, verdict.state);
    const Float meter =
        as_float(only_in(is_seen(kept), as_bits(min(old_meter + visibility * rules.fill, 1.0F))));
    const Int alerts = bit_if(is_seen(kept) & (meter >= rules.alert_threshold), alert);
    const Int sight = only_in(verdict.keeps, (verdict.state & (seen | alert)) | (verdict.gainable & seen));
    return {(verdict.state & (age | blocked | asked | clear)) | sight | alerts, meter,
            is_seen((alerts & (verdict.state ^ ~0U)) << 1)};
}

template <std::size_t prefetches, class VerdictAt>
SIGHTLANE_INLINE std::size_t step_each(const PairRules& rules, const PairStep& pairs,
                                       const std::uint32_t* targets, const float* meters,
                                       const Upcoming& upcoming, VerdictAt verdict_at) {
    std::uint32_t* seen = pairs.seen;
    for (std::size_t first = 0; first < pairs.count; first += short_row) {
        prefetch<prefetches>(upcoming, first);
        std::uint32_t was_seen = 0, now_seen = 0, alerted = 0;
        across_row([&](std::uint32_t lane) {
            const std::size_t i = first + lane;
            Verdict verdict = verdict_at(i);
            Pair pair = step(rules, verdict, load(meters + i), load(pairs.visibility + i));
            const Int target = load(targets + i);
            store(pairs.target + i, target);
            store(pairs.state + i, pair.state);
            store(pairs.meter + i, pair.meter);
            was_seen |= to_bits(is_seen(verdict.state)) << lane;
            now_seen |= to_bits(is_seen(pair.state)) << lane;
            alerted |= to_bits(pair.alerted) << lane;
            seen += store_packed(seen, target, to_bits(is_seen(pair.state)));
        });
        write_sixteen(pairs.gained, first, now_seen & ~was_seen);
        write_sixteen(pairs.lost, first, was_seen & ~now_seen);
        write_sixteen(pairs.alerted, first, alerted);
    }
    clear_past(pairs.gained, pairs.count);
    clear_past(pairs.lost, pairs.count);
    clear_past(pairs.alerted, pairs.count);
    return static_cast<std::size_t>(seen - pairs.seen);
}

// The loops copy their arguments, which a store might otherwise be taken to change.
template <bool rays>
SIGHTLANE_LOOP std::size_t step_block(const PairRules& given_rules, const PairBlock& block,
                                      const PairStep& given_pairs, const Upcoming& upcoming) {
    const PairRules rules = given_rules;
    const PairStep pairs = given_pairs;
    constexpr std::size_t prefetches = rays ? 5 : 2;
    return step_each<prefetches>(rules, pairs, block.target, block.meter, upcoming,
                                 [&](std::size_t i) { return judge<rays>(rules, block, pairs, i); });
}

template <bool rays>
SIGHTLANE_LOOP void judge_block(const PairRules& given_rules, const PairBlock& block,
                                const PairStep& given_pairs) {
    using namespace pair_state;
    const PairRules rules = given_rules;
    const PairStep pairs = given_pairs;
    for (std::size_t i = 0; i < pairs.count; i += lane_count) {
        Verdict verdict = judge<rays>(rules, block, pairs, i);
        store(pairs.target + i, load(block.target + i));
        store(pairs.state + i,
              verdict.state | only_in(verdict.keeps, bit_if(is_seen(verdict.gainable), may_gain) | may_keep));
        store(pairs.meter + i, load(block.meter + i));
    }
}

SIGHTLANE_LOOP std::size_t step_judged(const PairRules& given_rules, const PairStep& given_pairs) {
    const PairRules rules = given_rules;
    const PairStep pairs = given_pairs;
    return step_each<0>(rules, pairs, pairs.target, pairs.meter, {}, [&](std::size_t i) {
        const Int state = load(pairs.state + i);
        return Verdict{state, has(state, pair_state::may_keep),
                       bit_if(has(state, pair_state::may_gain), ~0U)};
    });
}

SIGHTLANE_LOOP std::size_t find_urgent(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                                       std::uint32_t* found, std::uint32_t* urgencies) {
    std::size_t total = 0;
    const auto keep = [&](std::size_t i, std::uint32_t lanes) {
        // One more than `at_the_eye` is the lowest signed integer.
        const Bool urgent = !less_signed(bound, load(urgency + i) + 1U);
        store_packed(urgencies + total, load(urgency + i), to_bits(urgent) & lanes);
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
