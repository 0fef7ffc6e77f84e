// What AVX2 does more quickly than kernels/math/lookups.hpp, which says what each one means.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

// Both load in the order that leaves each lane in its own half of the vector: moves between halves are slow.
SIGHTLANE_INLINE Vec<2> look_up_two(const void* table, const std::uint32_t* indices) {
    const auto pairs = [&](std::size_t first) {
        return load_four_pairs(
            [&](std::size_t k) { return static_cast<const float*>(table) + indices[first + k + (k & 2)]; },
            0);
    };
    const __m256 a = pairs(0), b = pairs(2);
    return {RawFloat(_mm256_shuffle_ps(a, b, 0x88)), RawFloat(_mm256_shuffle_ps(a, b, 0xdd))};
}

SIGHTLANE_INLINE Vec<4> look_up_four(const void* table, const std::uint32_t* indices,
                                     std::size_t stride = 1) {
    const auto four = [&](std::size_t k) {
        return _mm_loadu_ps(static_cast<const float*>(table) + stride * indices[k]);
    };
    const auto eight = [&](std::size_t k) { return _mm256_set_m128(four(k + 4), four(k)); };
    const __m256 a = eight(0), b = eight(1), c = eight(2), d = eight(3);
    const __m256 front_ab = _mm256_unpacklo_ps(a, b), front_cd = _mm256_unpacklo_ps(c, d);
    const __m256 back_ab = _mm256_unpackhi_ps(a, b), back_cd = _mm256_unpackhi_ps(c, d);
    return {RawFloat(_mm256_shuffle_ps(front_ab, front_cd, 0x44)),
            RawFloat(_mm256_shuffle_ps(front_ab, front_cd, 0xee)),
            RawFloat(_mm256_shuffle_ps(back_ab, back_cd, 0x44)),
            RawFloat(_mm256_shuffle_ps(back_ab, back_cd, 0xee))};
}

// x86 gives -2^31 for all that does not fit.
SIGHTLANE_INLINE Int truncate_negative(Float a) { return truncate(a); }

// GCC 12 makes two instructions of a select with zero.
SIGHTLANE_INLINE Int only_in(Bool which, Int a) { return as_bits(RawFloat(which.raw.data)) & a; }

} // namespace
} // namespace sightlane::kernels
