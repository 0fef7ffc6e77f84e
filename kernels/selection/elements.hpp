// Comparing elements, and choosing or moving them by mask or index.
#pragma once

#include "kernels/loops/copy_loop.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/squares.hpp"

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
SIGHTLANE_LOOP bool any_index_above(const std::uint32_t* indices, std::size_t count, std::uint32_t shift,
                                    std::uint32_t last) {
    constexpr std::uint32_t top = 0x80000000U;
    Bool lanes = no_lanes();
    bool found = false;
    copy_loop(
        count,
        [&](std::size_t i) { lanes = lanes | less_signed(last ^ top, (load(indices + i) + shift) ^ top); },
        [&](std::size_t i) { found |= indices[i] + shift > last; });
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
        out.put_one(indices[i], [&](int c) -> const float& { return values.at(i, c); });
}

/// The output may be the fallback, with its components in any order, so this cannot step back for its tail.
template <int D>
SIGHTLANE_LOOP void gather_or_fall_back(const Call& call, const std::uint32_t* indices) {
    alignas(Float) float block[4][lane_count];
    const Feed<Vec<D>, 1, any_mix> fallback(call, block);
    const Outputs<D> out(call);
    const FirstInput<D> source(call);
    const std::uint32_t moving = (call.singles & 1) != 0 ? 0 : ~0U;
    const auto gathered_or = [&](Int index, Vec<D> otherwise) {
        const Bool none = equal(index, ~0U);
        std::uint32_t places[lane_count];
        store(places, select(none, 0U, index & moving));
        return select(none, otherwise, each<D>([&](int c) {
                          return load_apart<1>([&](std::size_t k) {
                              return reinterpret_cast<const char*>(source.arrays[c] + places[k]);
                          })[0];
                      }));
    };
    const std::size_t rest = call.count % lane_count;
    const std::size_t whole = call.count - rest;
    for (std::size_t i = 0; i < whole; i += lane_count)
        out.put(i, gathered_or(load(indices + i), fallback.at(i)));
    if (rest != 0) {
        Vec<D> tail = gathered_or(load_up_to(indices + whole, static_cast<std::uint32_t>(rest)),
                                  load_part<Vec<D>>(call, 1, whole, rest));
        for (int c = 0; c < D; ++c)
            store_first(out.arrays[c] + whole, tail[c], rest);
    }
}

/// Lists the elements that have an index first: no predictor can learn which do.
template <int D>
SIGHTLANE_LOOP void add_by_index(const Call& call, const std::uint32_t* indices) {
    constexpr std::uint32_t block = 256;
    const Outputs<D> out(call);
    const FirstInput<D> values(call);
    for (std::size_t first = 0; first < call.count; first += block) {
        const auto size = static_cast<std::uint32_t>(call.count - first < block ? call.count - first : block);
        std::uint32_t listed[block];
        std::size_t count = 0;
        for (std::uint32_t i = 0; i < size; i += lane_count) {
            const Bool named = !equal(load_up_to(indices + first + i, size - i), ~0U);
            count += store_packed(listed + count, lane_indices() + i,
                                  to_bits(named & less_signed(lane_indices(), size - i)));
        }
        SIGHTLANE_UNROLL(4)
        for (std::size_t k = 0; k < count; ++k) {
            const std::size_t i = first + listed[k];
            out.put_one(indices[i], [&](int c) { return out.arrays[c][indices[i]] + values.at(i, c); });
        }
    }
}

} // namespace
} // namespace sightlane::kernels
