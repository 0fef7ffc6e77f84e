// What is made of a row. A fold turns each pair into a term, and adds the terms to a total that starts as
// `nothing()`; a pair that does not count gives a term that changes no total.
#pragma once

#include "kernels/formulas/geometry.hpp"
#include "kernels/queries/filter.hpp"

namespace sightlane::kernels {
namespace {

/// A term or a total: N floats, and a count or an index.
template <int N>
struct Tally {
    Vec<N> value;
    Int number;
};

template <int N>
SIGHTLANE_INLINE Vec<N> zeros() {
    return each<N>([](int /*axis*/) { return Float(0.0F); });
}

template <int N>
struct Adding {
    static constexpr int width = N;
    static constexpr int result_width = N;
    static constexpr bool needs_order = true;
    static constexpr bool gives_index = false;
    static constexpr float empty_value = 0;

    SIGHTLANE_INLINE static Tally<N> nothing() { return {zeros<N>(), 0U}; }

    SIGHTLANE_INLINE static Tally<N> term_where(Bool counts, Vec<N> value) {
        return {select(counts, value, zeros<N>()), select(counts, Int(1U), 0U)};
    }

    SIGHTLANE_INLINE static Tally<N> add(Tally<N> total, Tally<N> term) {
        return {total.value + term.value, total.number + term.number};
    }

    /// Flush-to-zero can leave -0, which a lane that waits for a longer row would turn to 0. So all do.
    SIGHTLANE_INLINE static Vec<N> result(const PairCall& call, Tally<N> total) {
        Vec<N> sum = total.value + zeros<N>();
        return call.mean ? sum / max(to_float(total.number), 1.0F) : sum;
    }
};

template <int D>
struct CountFold : Adding<1> {
    static constexpr bool needs_order = false;
    static constexpr bool needs_offset = false;

    template <class At>
    SIGHTLANE_INLINE CountFold(const PairCall& /*call*/, At /*observers*/) {}

    SIGHTLANE_INLINE static Tally<1> term(const PairLanes<D>& pairs) {
        return term_where(pairs.counts, zeros<1>());
    }

    SIGHTLANE_INLINE static Vec<1> result(const PairCall& /*call*/, Tally<1> total) {
        return {to_float(total.number)};
    }
};

template <int D, int N>
struct SumFold : Adding<N> {
    static constexpr bool needs_offset = false;

    template <class At>
    SIGHTLANE_INLINE SumFold(const PairCall& call, At /*observers*/) : values(call.values) {}

    SIGHTLANE_INLINE Tally<N> term(const PairLanes<D>& pairs) const {
        Vec<N> value = fetch<N>(values, pairs.targets);
        return Adding<N>::term_where(pairs.counts & is_finite(value), value);
    }

    PairInput<float> values;
};

template <int D>
struct SeparationFold : Adding<D> {
    static constexpr bool needs_offset = true;

    template <class At>
    SIGHTLANE_INLINE SeparationFold(const PairCall& call, At observers)
        : min_distance(max(fetch<1>(call.values, observers)[0], 0.0F)) {}

    SIGHTLANE_INLINE Tally<D> term(const PairLanes<D>& pairs) const {
        const Scaled<D>& d = pairs.offset;
        Vec<D> push = d.v / max(max(d.squared, tiny), square(min_distance * d.per_unit));
        // Infinite terms of both signs would add up to NaN.
        if (d.rescaled())
            push = each<D>([&](int c) { return clamp(push[c] * d.per_unit, -largest_float, largest_float); });
        return Adding<D>::term_where(d.if_finite(pairs.counts), push);
    }

    Float min_distance;
};

/// Whether a distance is so little above the least that rounding may have put the two in the wrong order.
/// Each is within five steps of a float of the truth.
SIGHTLANE_INLINE Bool is_close_behind(Float distance, Float least) {
    return (distance < infinity) & less_signed(as_bits(distance) - as_bits(least), 16U);
}

/// It keeps the two least distances. Where the second is close behind, its index is only a guess, and
/// `rank_in_double` decides.
template <int D>
struct NearestFold {
    static constexpr int width = 2;
    static constexpr int result_width = 1;
    static constexpr bool needs_order = false;
    static constexpr bool needs_offset = true;
    static constexpr bool gives_index = true;
    static constexpr float empty_value = infinity;

    template <class At>
    SIGHTLANE_INLINE NearestFold(const PairCall& /*call*/, At /*observers*/) {}

    SIGHTLANE_INLINE static Tally<2> nothing() { return {{empty_value, empty_value}, 0xffffffffU}; }

    SIGHTLANE_INLINE static Tally<2> term(const PairLanes<D>& pairs) {
        return {{select(pairs.counts, length_of(pairs.offset), infinity), infinity}, load(pairs.targets)};
    }

    /// The operands are in the order that leaves out a NaN term.
    SIGHTLANE_INLINE static Tally<2> add(Tally<2> best, Tally<2> term) {
        const Float loser = max(best.value[0], term.value[0]);
        return {{min(term.value[0], best.value[0]), min(loser, min(term.value[1], best.value[1]))},
                select(term.value[0] < best.value[0], term.number, best.number)};
    }

    SIGHTLANE_INLINE static Vec<1> result(const PairCall& /*call*/, Tally<2> best) { return {best.value[0]}; }
};

} // namespace
} // namespace sightlane::kernels
