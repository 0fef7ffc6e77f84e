// Sixteen lanes of AVX-512.
#pragma once

// GCC 12 warns about the deliberately undefined vectors in its own intrinsics.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#include <xsimd/xsimd.hpp>

namespace sightlane::kernels {
using Arch = xsimd::avx512bw;
}

#include "kernels/isa/shared/avx_lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
SIGHTLANE_INLINE Float sqrt(Float a) { return xsimd::sqrt(a.raw); }
SIGHTLANE_INLINE Float min(Float a, Float b) { return RawFloat(_mm512_min_ps(a.raw, b.raw)); }
SIGHTLANE_INLINE Float max(Float a, Float b) { return RawFloat(_mm512_max_ps(a.raw, b.raw)); }
SIGHTLANE_INLINE Bool from_bits(std::uint32_t bits) { return {static_cast<__mmask16>(bits)}; }
SIGHTLANE_INLINE __mmask16 first_lanes(std::size_t count) {
    return static_cast<__mmask16>((1U << count) - 1);
}

SIGHTLANE_INLINE Float load_first(const float* from, std::size_t count) {
    return RawFloat(_mm512_maskz_loadu_ps(first_lanes(count), from));
}

SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t count) {
    _mm512_mask_storeu_ps(to, first_lanes(count), a.raw);
}

// Compressing straight to memory is microcoded on Zen 4.
SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    store(to, Int(RawInt(_mm512_maskz_compress_epi32(static_cast<__mmask16>(bits), a.raw))));
    return static_cast<std::size_t>(_mm_popcnt_u32(bits));
}

// The divider is no faster here than at eight lanes, and square roots keep it busy. This gives the bits of a
// division without it (Markstein, 1990), from any estimate of 14 bits. The first step leaves one of the two
// floats beside 1 / b; rounding it up avoids the one case, a mantissa of all ones, that the second gets
// wrong.
SIGHTLANE_INLINE Float ordinary_reciprocal(Float b) {
    const __m512 one = _mm512_set1_ps(1.0F);
    const __m512 rough = _mm512_rcp14_ps(b.raw);
    const __m512 close = _mm512_fmadd_round_ps(_mm512_fnmadd_ps(b.raw, rough, one), rough, rough,
                                               _MM_FROUND_TO_POS_INF | _MM_FROUND_NO_EXC);
    return RawFloat(_mm512_fmadd_ps(_mm512_fnmadd_ps(b.raw, close, one), close, close));
}

SIGHTLANE_INLINE Float least_magnitude(Float a, Float least) {
    constexpr int smaller_magnitude_without_sign = 0b1010;
    return RawFloat(_mm512_range_ps(a.raw, least.raw, smaller_magnitude_without_sign));
}

#if defined(SIGHTLANE_FUSED)
SIGHTLANE_INLINE Float mul_sub(Float a, Float b, Float c) {
    return RawFloat(_mm512_fmsub_ps(a.raw, b.raw, c.raw));
}
SIGHTLANE_INLINE Float mul_add(Float a, Float b, Float c) {
    return RawFloat(_mm512_fmadd_ps(a.raw, b.raw, c.raw));
}
SIGHTLANE_INLINE Float estimate_inverse_root(Float a) { return RawFloat(_mm512_rsqrt14_ps(a.raw)); }
#endif

} // namespace
} // namespace sightlane::kernels
