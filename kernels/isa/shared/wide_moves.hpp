// The transposes, from the pieces that each instruction set supplies. A pair is 8 bytes: two floats or a
// double.
//
//   load_singles(at), load_pairs(at)           one from each address, in lane order
//   unzip(a, b), zip(a, b)                     {even lanes, odd lanes} of a then b, and its inverse
//   load_triples(from), store_triples(to, v)   adjacent elements of three floats
//   narrow_less(low, high, origins)            two vectors of doubles, less origins, as floats
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::size_t pair_count = lane_count / 2;

template <int D>
SIGHTLANE_INLINE Vec<D> load_adjacent(const char* from) {
    const auto part = [&](std::size_t k) { return load_bytes(from + k * sizeof(Float)); };
    if constexpr (D == 1) {
        return {part(0)};
    } else if constexpr (D == 2) {
        return unzip(part(0), part(1));
    } else if constexpr (D == 3) {
        return load_triples(from);
    } else {
        const Vec<2> low = unzip(part(0), part(1));
        const Vec<2> high = unzip(part(2), part(3));
        const Vec<2> xz = unzip(low[0], high[0]);
        const Vec<2> yw = unzip(low[1], high[1]);
        return {xz[0], yw[0], xz[1], yw[1]};
    }
}

template <int D>
SIGHTLANE_INLINE void store_adjacent(char* to, Vec<D> v) {
    if constexpr (D == 1) {
        store_bytes(to, v[0]);
    } else if constexpr (D == 2) {
        const Vec<2> parts = zip(v[0], v[1]);
        store_bytes(to, parts[0]);
        store_bytes(to + sizeof(Float), parts[1]);
    } else if constexpr (D == 3) {
        store_triples(to, v);
    } else {
        const Vec<2> xz = zip(v[0], v[2]);
        const Vec<2> yw = zip(v[1], v[3]);
        store_adjacent<2>(to, {xz[0], yw[0]});
        store_adjacent<2>(to + 2 * sizeof(Float), {xz[1], yw[1]});
    }
}

/// The pair `offset` bytes into each element: the first half of the elements, then the second.
template <class At>
SIGHTLANE_INLINE Vec<2> load_all_pairs(At at, std::size_t offset) {
    return {load_pairs([&](std::size_t k) { return at(k) + offset; }),
            load_pairs([&](std::size_t k) { return at(pair_count + k) + offset; })};
}

template <class At>
SIGHTLANE_INLINE Vec<2> load_two_apart(At at, std::size_t offset) {
    const Vec<2> pairs = load_all_pairs(at, offset);
    return unzip(pairs[0], pairs[1]);
}

/// Three floats are the pairs xy and yz: a wider access would reach past the element.
template <int D, class At>
SIGHTLANE_INLINE Vec<D> load_apart(At at) {
    if constexpr (D == 1) {
        return {load_singles(at)};
    } else {
        const Vec<2> front = load_two_apart(at, 0);
        const Vec<2> back = D > 2 ? load_two_apart(at, 4 * (D - 2)) : front;
        return each<D>([&](int c) { return c < 2 ? front[c] : back[c + 2 - D]; });
    }
}

/// Transposes into a block, then finishes one element before the next: stores that hop between cache lines
/// take twice as long. Three floats go as two and one, so that no load spans two of the block's stores.
template <int D, class At>
SIGHTLANE_INLINE void store_apart(At at, Vec<D> v) {
    constexpr int front = D == 3 ? 2 : D;
    alignas(Float) char fronts[sizeof(Vec<front>)];
    alignas(Float) float lasts[lane_count];
    store_adjacent(fronts, each<front>([&](int c) { return v[c]; }));
    store(lasts, v[D - 1]);
    SIGHTLANE_UNROLL(16)
    for (std::size_t k = 0; k < lane_count; ++k) {
        std::memcpy(at(k), fronts + 4 * front * k, 4 * front);
        if constexpr (D == 3)
            write_unaligned(at(k) + 8, lasts[k]);
    }
}

SIGHTLANE_INLINE Float load_adjacent_less(const char* from, const double* origins) {
    return narrow_less(load_bytes(from), load_bytes(from + sizeof(Float)), origins);
}

template <class At>
SIGHTLANE_INLINE Float load_apart_less(At at, const double* origins) {
    const Vec<2> doubles = load_all_pairs(at, 0);
    return narrow_less(doubles[0], doubles[1], origins);
}

} // namespace
} // namespace sightlane::kernels
