// What AVX2 does quicker than kernels/math/clamps.hpp: its integer units are idle while a loop's
// multiplications queue for the float ones.
#pragma once

#include "kernels/math/lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float clamp_to_positive(Float a, Float low, Float high) {
    return as_float(
        RawInt(_mm256_min_epi32(_mm256_max_epi32(as_bits(a).raw, as_bits(low).raw), as_bits(high).raw)));
}

/// Only the first step crosses the halves of the vector, where each of xsimd's does.
SIGHTLANE_INLINE float least_lane(Float a) {
    const __m128 four = _mm_min_ps(_mm256_castps256_ps128(a.raw), _mm256_extractf128_ps(a.raw, 1));
    const __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

SIGHTLANE_INLINE Int fill_lanes(Bool lanes, Int a) { return a | RawInt(_mm256_castps_si256(lanes.raw)); }

} // namespace
} // namespace sightlane::kernels
