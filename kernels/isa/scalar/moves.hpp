// One lane, and the specification of the wide moves. An address may have any alignment, and no move touches a
// byte outside its elements. `at(k)` is the address of lane k's element.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) {
    Float value;
    std::memcpy(&value.raw, from, sizeof value.raw);
    return value;
}

SIGHTLANE_INLINE void store_bytes(void* to, Float a) { write_unaligned(to, a.raw); }

/// Elements of D floats, one after another.
template <int D>
SIGHTLANE_INLINE Vec<D> load_adjacent(const char* from) {
    return each<D>([&](int c) { return load_bytes(from + 4 * c); });
}

template <int D>
SIGHTLANE_INLINE void store_adjacent(char* to, Vec<D> v) {
    SIGHTLANE_UNROLL(4)
    for (int c = 0; c < D; ++c)
        store_bytes(to + 4 * c, v[c]);
}

/// Elements of D floats, anywhere.
template <int D, class At>
SIGHTLANE_INLINE Vec<D> load_apart(At at) {
    return load_adjacent<D>(at(0));
}

template <int D, class At>
SIGHTLANE_INLINE void store_apart(At at, Vec<D> v) {
    store_adjacent(at(0), v);
}

/// Lane k is the kth double less `origins[k]`, rounded once.
SIGHTLANE_INLINE Float load_adjacent_less(const char* from, const double* origins) {
    return static_cast<float>(read_unaligned<double>(from) - *origins);
}

template <class At>
SIGHTLANE_INLINE Float load_apart_less(At at, const double* origins) {
    return load_adjacent_less(at(0), origins);
}

/// Lanes of at most 64 that add up to the number of set bits.
SIGHTLANE_INLINE Int count_lane_bits(Int a) { return static_cast<std::uint32_t>(count_word_bits(a.raw)); }

} // namespace
} // namespace sightlane::kernels
