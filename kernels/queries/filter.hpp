// Which pairs of a call count, and their inputs in lanes.
#pragma once

#include "kernels/math/guard.hpp"
#include "kernels/queries/sum_table.hpp"
#include "kernels/scene/interleaved_rows.hpp"

namespace sightlane::kernels {
namespace {

/// One index for all lanes. An index for each lane is a pointer to them.
struct OneIndex {
    std::uint32_t index;
};

template <int N, class T>
SIGHTLANE_INLINE Vec<N> fetch(const PairInput<T>& input, OneIndex at) {
    const std::uint32_t i = input.single ? 0 : at.index;
    return each<N>([&](int c) { return Float(read_unaligned<float>(input.arrays[c] + i)); });
}

template <int N, class T>
SIGHTLANE_INLINE Vec<N> fetch(const PairInput<T>& input, const std::uint32_t* at) {
    if (SIGHTLANE_RARELY(input.single))
        return fetch<N>(input, OneIndex{0});
    return each<N>([&](int c) {
        return load_apart<1>(
            [&](std::size_t k) { return reinterpret_cast<const char*>(input.arrays[c] + at[k]); })[0];
    });
}

/// A game gives the same targets to every call, whether or not it narrows by their layers.
SIGHTLANE_INLINE bool all_layers_pass(const PairCall& call) {
    if (!call.sees_layers.single)
        return false;
    const Int sees = *call.sees_layers.arrays[0];
    const std::uint32_t count = call.layers.single ? 1 : call.target_count;
    for (std::uint32_t i = 0; i < count; i += vector_size) {
        const Int layers = load_up_to(call.layers.arrays[0] + i, count - i);
        if (any(equal(layers & sees, 0U) & less_signed(lane_indices(), count - i)))
            return false;
    }
    return true;
}

SIGHTLANE_LOOP PairTests tests_of(const PairCall& call) {
    return {.layers = !all_layers_pass(call),
            .range = !call.range.single || !(*call.range.arrays[0] >= largest_float)};
}

SIGHTLANE_INLINE Bool on_layers(const PairInput<std::uint32_t>& layers, const std::uint32_t* targets,
                                Int sees_layers) {
    return !equal(as_bits(fetch<1>(layers, targets)[0]) & sees_layers, 0U);
}

/// The length of an observer's row, or 0 if `where` leaves it out.
SIGHTLANE_INLINE std::uint32_t length_in_call(const PairCall& call, std::uint32_t observer) {
    const std::uint64_t bit = call.where != nullptr ? call.where[observer / 64] >> observer % 64 & 1 : 1;
    return call.rows[observer].count * static_cast<std::uint32_t>(bit);
}

/// Rows lie in the order that the search found them, which no CPU foresees.
SIGHTLANE_INLINE void prefetch_row(const PairCall& call, PairRow row) {
    constexpr std::uint32_t per_line = 16;
    const std::uint32_t* const targets = call.targets + row.first;
    const std::uint32_t count = lesser(row.count, InterleavedRows::max_steps);
    SIGHTLANE_PREFETCH(targets);
    SIGHTLANE_PREFETCH(targets + count - 1);
    for (std::uint32_t i = per_line; i < count; i += per_line)
        SIGHTLANE_PREFETCH(targets + i);
}

/// A pair in each lane.
template <int D>
struct PairLanes {
    const std::uint32_t* targets;
    Bool counts;
    Scaled<D> offset; ///< `eye - position`, if it was asked for.
};

/// The filter of an observer in each lane.
template <int D, bool needs_offset>
class Filter {
public:
    template <class At>
    SIGHTLANE_INLINE Filter(const PairCall& call, PairTests tests, At observers)
        : call_(call), tests_(tests) {
        if (tests.layers)
            sees_layers_ = as_bits(fetch<1>(call.sees_layers, observers)[0]);
        if (tests.range)
            range_ = fetch<1>(call.range, observers)[0];
        if (tests.range || needs_offset)
            eye_ = fetch<D>(call.eye, observers);
    }

    /// Lanes that are not `live` name some target all the same.
    SIGHTLANE_INLINE PairLanes<D> pairs(const std::uint32_t* targets, Bool live) const {
        return within_range(targets,
                            tests_.layers ? live & on_layers(call_.layers, targets, sees_layers_) : live);
    }

    SIGHTLANE_INLINE PairLanes<D> within_range(const std::uint32_t* targets, Bool live) const {
        PairLanes<D> pairs{targets, live, {}};
        if (tests_.range || needs_offset) {
            Guard guard = Guard::careful();
            pairs.offset = measure(guard, eye_ - fetch<D>(call_.position, targets));
        }
        if (tests_.range) {
            const Scaled<D>& d = pairs.offset;
            const Bool within = d.if_finite((d.squared <= square(range_ * d.per_unit)) & (range_ >= 0.0F));
            pairs.counts = pairs.counts & (within | (range_ >= largest_float));
        }
        return pairs;
    }

private:
    const PairCall& call_;
    PairTests tests_;
    Int sees_layers_ = 0U;
    Float range_ = 0.0F;
    Vec<D> eye_ = each<D>([](int /*axis*/) { return Float(0.0F); });
};

} // namespace
} // namespace sightlane::kernels
