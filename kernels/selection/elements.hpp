// Comparing elements, and choosing or moving them by mask or index.
#pragma once

#include "kernels/loops/copy_loop.hpp"
#include "kernels/math/bits.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool compare_less(Float a, Float b) { return a < b; }
SIGHTLANE_INLINE Bool compare_less_equal(Float a, Float b) { return a <= b; }
SIGHTLANE_INLINE Bool compare_equal(Float a, Float b) { return equal(a, b); }
SIGHTLANE_INLINE Bool compare_not_equal(Float a, Float b) { return (a < b) | (b < a); }

/// The output may be an input, with its components in any order, so this cannot step back for its tail.
template <int D>
SIGHTLANE_LOOP void select_by_mask(const Call& call) {
    alignas(Float) float blocks[2][4][lane_count];
    const Feed<Vec<D>, 0, any_mix> if_set(call, blocks[0]);
    const Feed<Vec<D>, 1, any_mix> if_clear(call, blocks[1]);
    const Outputs<D> out(call);
    const std::uint64_t* const mask = call.where;
    const std::size_t rest = call.count % lane_count;
    const std::size_t whole = call.count - rest;
    for (std::size_t i = 0; i < whole; i += lane_count)
        out.put(i, select(read_lanes(mask, i), if_set.at(i), if_clear.at(i)));
    if (rest != 0) {
        const Vec<D> tail = select(read_lanes(mask, whole), load_part<Vec<D>>(call, 0, whole, rest),
                                   load_part<Vec<D>>(call, 1, whole, rest));
        for (int c = 0; c < D; ++c)
            store_first(out.arrays[c] + whole, tail[c], rest);
    }
}

/// With the top bit flipped, a signed comparison orders unsigned numbers.
SIGHTLANE_LOOP bool any_index_above(const std::uint32_t* indices, std::size_t count, std::uint32_t last) {
    constexpr std::uint32_t top = 0x80000000U;
    Bool lanes = no_lanes();
    bool found = false;
    copy_loop(
        count, [&](std::size_t i) { lanes = lanes | less_signed(last ^ top, load(indices + i) ^ top); },
        [&](std::size_t i) { found |= indices[i] > last; });
    return found || any(lanes);
}

template <int D>
SIGHTLANE_LOOP void gather_by_index(const Call& call, const std::uint32_t* indices) {
    const Outputs<D> out(call);
    const FirstInput<D> source(call);
    const auto vector = [&](std::size_t i) {
        out.put(i, each<D>([&](int c) {
                    return load_apart<1>([&](std::size_t k) {
                        return reinterpret_cast<const char*>(source.arrays[c] + indices[i + k]);
                    })[0];
                }));
    };
    const auto element = [&](std::size_t i) {
        out.put_one(i, [&](int c) { return source.at(indices[i], c); });
    };
    if (call.singles != 0 && call.count >= lane_count)
        vector_loop(call.count,
                    [&, value = broadcast<Vec<D>>(call, 0)](std::size_t i) { out.put(i, value); });
    else
        copy_loop(call.count, vector, element);
}

/// Each float takes a store of its own, and the stores set the pace: vectors have nothing to add.
template <int D>
SIGHTLANE_LOOP void scatter_by_index(const Call& call, const std::uint32_t* indices) {
    const Outputs<D> out(call);
    const FirstInput<D> values(call);
    const std::size_t count = call.count;
    SIGHTLANE_UNROLL(4)
    for (std::size_t i = 0; i < count; ++i)
        out.put_one(indices[i], [&](int c) { return values.at(i, c); });
}

} // namespace
} // namespace sightlane::kernels
