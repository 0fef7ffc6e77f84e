// Eight lanes of AVX2.
#pragma once

#include <xsimd/xsimd.hpp>

namespace sightlane::kernels {
using Arch = xsimd::avx2;
}

#include "kernels/isa/shared/avx_lanes.hpp"
#include "kernels/isa/shared/unmasked_lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
SIGHTLANE_INLINE Float sqrt(Float a) { return xsimd::sqrt(a.raw); }
SIGHTLANE_INLINE Float min(Float a, Float b) { return RawFloat(_mm256_min_ps(a.raw, b.raw)); }
SIGHTLANE_INLINE Float max(Float a, Float b) { return RawFloat(_mm256_max_ps(a.raw, b.raw)); }

SIGHTLANE_INLINE __m256i first_lanes(std::size_t count) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32(static_cast<int>(count)),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}

SIGHTLANE_INLINE Float load_first(const float* from, std::size_t count) {
    return RawFloat(_mm256_maskload_ps(from, first_lanes(count)));
}

SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t count) {
    _mm256_maskstore_ps(to, first_lanes(count), a.raw);
}

SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    const __m128i lanes = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(packing_table.lanes[bits]));
    store(to, Int(RawInt(_mm256_permutevar8x32_epi32(a.raw, _mm256_cvtepu8_epi32(lanes)))));
    return packing_table.counts[bits];
}

#if defined(SIGHTLANE_FUSED)
SIGHTLANE_INLINE Float mul_sub(Float a, Float b, Float c) {
    return RawFloat(_mm256_fmsub_ps(a.raw, b.raw, c.raw));
}
SIGHTLANE_INLINE Float mul_add(Float a, Float b, Float c) {
    return RawFloat(_mm256_fmadd_ps(a.raw, b.raw, c.raw));
}
SIGHTLANE_INLINE Float estimate_inverse_root(Float a) { return RawFloat(_mm256_rsqrt_ps(a.raw)); }
#endif

} // namespace
} // namespace sightlane::kernels
