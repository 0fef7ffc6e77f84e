// What AVX2 does quicker than kernels/math/squares.hpp.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int load_up_to(const std::uint32_t* from, std::uint32_t count) {
    return RawInt(_mm256_maskload_epi32(reinterpret_cast<const int*>(from), first_lanes(count)));
}

/// A masked store is microcoded on AMD, so a whole vector avoids it.
SIGHTLANE_INLINE void store_up_to(std::uint32_t* to, Int a, std::uint32_t count) {
    if (count >= lane_count)
        store(to, a);
    else if (count != 0)
        _mm256_maskstore_epi32(reinterpret_cast<int*>(to), first_lanes(count), a.raw);
}

/// Only the last round crosses the halves of a vector, where each `zip` would.
SIGHTLANE_INLINE void transpose(Int (&square)[lane_count]) {
    __m256i fours[lane_count];
    SIGHTLANE_UNROLL(2)
    for (std::size_t i = 0; i < lane_count; i += 4) {
        const __m256i low01 = _mm256_unpacklo_epi32(square[i].raw, square[i + 1].raw);
        const __m256i high01 = _mm256_unpackhi_epi32(square[i].raw, square[i + 1].raw);
        const __m256i low23 = _mm256_unpacklo_epi32(square[i + 2].raw, square[i + 3].raw);
        const __m256i high23 = _mm256_unpackhi_epi32(square[i + 2].raw, square[i + 3].raw);
        fours[i] = _mm256_unpacklo_epi64(low01, low23);
        fours[i + 1] = _mm256_unpackhi_epi64(low01, low23);
        fours[i + 2] = _mm256_unpacklo_epi64(high01, high23);
        fours[i + 3] = _mm256_unpackhi_epi64(high01, high23);
    }
    SIGHTLANE_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
        square[i] = RawInt(_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20));
        square[i + 4] = RawInt(_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31));
    }
}

} // namespace
} // namespace sightlane::kernels
