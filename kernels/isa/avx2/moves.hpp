// The pieces of wide_moves.hpp for AVX2.
#pragma once

#include "kernels/isa/shared/avx_moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) {
    return RawFloat(_mm256_loadu_ps(static_cast<const float*>(from)));
}
SIGHTLANE_INLINE void store_bytes(void* to, Float a) { _mm256_storeu_ps(static_cast<float*>(to), a.raw); }

template <class At>
SIGHTLANE_INLINE Float load_singles(At at) {
    return RawFloat(load_eight_singles(at, 0));
}

template <class At>
SIGHTLANE_INLINE Float load_pairs(At at) {
    return RawFloat(load_four_pairs(at, 0));
}

/// Shuffles and unpacks work on each half of a vector alone; this puts their pairs in order.
SIGHTLANE_INLINE Float swap_middle_pairs(__m256 a) {
    return RawFloat(_mm256_castpd_ps(_mm256_permute4x64_pd(_mm256_castps_pd(a), 0xd8)));
}

SIGHTLANE_INLINE Vec<2> unzip(Float a, Float b) {
    return {swap_middle_pairs(_mm256_shuffle_ps(a.raw, b.raw, 0x88)),
            swap_middle_pairs(_mm256_shuffle_ps(a.raw, b.raw, 0xdd))};
}

SIGHTLANE_INLINE Vec<2> zip(Float a, Float b) {
    const __m256 left = swap_middle_pairs(a.raw).raw;
    const __m256 right = swap_middle_pairs(b.raw).raw;
    return {RawFloat(_mm256_unpacklo_ps(left, right)), RawFloat(_mm256_unpackhi_ps(left, right))};
}

template <std::uint32_t lanes_of_b>
SIGHTLANE_INLINE Float blend_lanes(Float a, Float b) {
    return RawFloat(_mm256_blend_ps(a.raw, b.raw, lanes_of_b));
}

SIGHTLANE_INLINE Float permute_lanes(Float a, const LaneOrder& order) {
    return RawFloat(_mm256_permutevar8x32_ps(a.raw, load(order.lanes).raw));
}

SIGHTLANE_INLINE Float narrow_less(Float low, Float high, const double* origins) {
    const auto half = [](Float a, const double* origin) {
        return _mm256_cvtpd_ps(_mm256_sub_pd(_mm256_castps_pd(a.raw), _mm256_loadu_pd(origin)));
    };
    return RawFloat(_mm256_set_m128(half(high, origins + 4), half(low, origins)));
}

SIGHTLANE_INLINE Int count_lane_bits(Int a) {
    const auto look_up = [](Int nibbles) {
        return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bits_in_nibbles()),
                                   (nibbles & 0x0f0f0f0fU).raw);
    };
    return RawInt(_mm256_sad_epu8(_mm256_add_epi8(look_up(a), look_up(a >> 4)), _mm256_setzero_si256()));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/triples.hpp"
#include "kernels/isa/shared/wide_moves.hpp"
