// The pieces of wide_moves.hpp for AVX-512.
#pragma once

#include "kernels/isa/shared/avx_moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) { return RawFloat(_mm512_loadu_ps(from)); }
SIGHTLANE_INLINE void store_bytes(void* to, Float a) { _mm512_storeu_ps(to, a.raw); }

SIGHTLANE_INLINE Float join_halves(__m256 low, __m256 high) {
    return RawFloat(_mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1));
}

template <class At>
SIGHTLANE_INLINE Float load_singles(At at) {
    return join_halves(load_eight_singles(at, 0), load_eight_singles(at, 8));
}

template <class At>
SIGHTLANE_INLINE Float load_pairs(At at) {
    return join_halves(load_four_pairs(at, 0), load_four_pairs(at, 4));
}

/// Lanes 16 to 31 are those of `b`.
SIGHTLANE_INLINE Float permute_two(Float a, Float b, Int lanes) {
    return RawFloat(_mm512_permutex2var_ps(a.raw, lanes.raw, b.raw));
}

SIGHTLANE_INLINE Vec<2> unzip(Float a, Float b) {
    const Int even = lane_indices() << 1;
    return {permute_two(a, b, even), permute_two(a, b, even + 1U)};
}

SIGHTLANE_INLINE Vec<2> zip(Float a, Float b) {
    const Int low = (lane_indices() >> 1) + ((lane_indices() & 1U) << 4);
    return {permute_two(a, b, low), permute_two(a, b, low + 8U)};
}

template <std::uint32_t lanes_of_b>
SIGHTLANE_INLINE Float blend_lanes(Float a, Float b) {
    return select(from_bits(lanes_of_b), b, a);
}

SIGHTLANE_INLINE Float permute_lanes(Float a, const LaneOrder& order) {
    return RawFloat(_mm512_permutexvar_ps(load(order.lanes).raw, a.raw));
}

SIGHTLANE_INLINE Float narrow_less(Float low, Float high, const double* origins) {
    const auto half = [](Float a, const double* origin) {
        return _mm512_cvtpd_ps(_mm512_sub_pd(_mm512_castps_pd(a.raw), _mm512_loadu_pd(origin)));
    };
    return join_halves(half(low, origins), half(high, origins + 8));
}

SIGHTLANE_INLINE Int count_lane_bits(Int a) {
    const auto look_up = [](Int nibbles) {
        return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(bits_in_nibbles()), (nibbles & 0x0f0f0f0fU).raw);
    };
    return RawInt(_mm512_sad_epu8(_mm512_add_epi8(look_up(a), look_up(a >> 4)), _mm512_setzero_si512()));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/triples.hpp"
#include "kernels/isa/shared/wide_moves.hpp"
