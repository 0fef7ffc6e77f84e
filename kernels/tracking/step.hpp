// One update of each pair's sight and meter, and the search for the pairs that get a ray.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/tracking/blocks.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool has(Int state, std::uint32_t bit) { return equal(state & bit, bit); }
SIGHTLANE_INLINE Int bit_if(Bool lanes, std::uint32_t bit) { return only_in(lanes, bit); }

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
    const Float meter = as_float(only_in(kept, as_bits(min(old_meter + visibility * rules.fill, 1.0F))));
    const Bool alerted = kept & equal(state & alert, 0U) & (meter >= rules.alert_threshold);
    return {(state & (bit_if(kept, seen | alert) | (age | blocked | asked | clear))) | bit_if(gained, seen) |
                bit_if(alerted, alert),
            meter, gained, lost, alerted};
}

// The loops copy their arguments, which a store might otherwise be taken to change.
SIGHTLANE_LOOP std::size_t step_pairs(const PairRules& given_rules, const PairStep& given_pairs,
                                      const Upcoming& upcoming) {
    const PairRules rules = given_rules;
    const PairStep pairs = given_pairs;
    std::uint32_t* seen = pairs.seen;
    for (std::size_t first = 0; first < pairs.count; first += short_row) {
        prefetch(upcoming, first);
        std::uint32_t gained = 0, lost = 0, alerted = 0;
        across_row([&](std::uint32_t lane) {
            const std::size_t i = first + lane;
            Pair pair = step(rules, load(pairs.state + i), load(pairs.meter + i), load(pairs.visibility + i));
            const Int target = load(pairs.target + i);
            store(pairs.next_target + i, target);
            store(pairs.next_state + i, pair.state);
            store(pairs.next_meter + i, pair.meter);
            gained |= to_bits(pair.gained) << lane;
            lost |= to_bits(pair.lost) << lane;
            alerted |= to_bits(pair.alerted) << lane;
            seen += store_packed(seen, target, to_bits(has(pair.state, pair_state::seen)));
        });
        write_sixteen(pairs.gained, first, gained);
        write_sixteen(pairs.lost, first, lost);
        write_sixteen(pairs.alerted, first, alerted);
    }
    clear_past(pairs.gained, pairs.count);
    clear_past(pairs.lost, pairs.count);
    clear_past(pairs.alerted, pairs.count);
    return static_cast<std::size_t>(seen - pairs.seen);
}

SIGHTLANE_LOOP std::size_t find_urgent(const std::uint32_t* urgency, std::uint32_t bound, std::size_t count,
                                       std::uint32_t* found, std::uint32_t* urgencies) {
    std::size_t total = 0;
    const auto keep = [&](std::size_t i, std::uint32_t lanes) {
        // One more than `needs_no_ray` is the lowest signed integer.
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
