// A vector of AVX-512 as two rows of eight lanes. kernels/walls/tree/tree_lanes.hpp says what each one means.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_eight(const float* from) {
    return join_halves(_mm256_loadu_ps(from), _mm256_setzero_ps());
}

SIGHTLANE_INLINE void store_eight(float* to, Float a) { _mm256_storeu_ps(to, _mm512_castps512_ps256(a.raw)); }

template <class At>
SIGHTLANE_INLINE Float load_eights(At at) {
    return join_halves(_mm256_loadu_ps(at(0)), _mm256_loadu_ps(at(1)));
}

template <class At>
SIGHTLANE_INLINE Float fill_eights(At at) {
    return RawFloat(_mm512_mask_broadcastss_ps(_mm512_set1_ps(at(0)), 0xff00, _mm_set_ss(at(1))));
}

} // namespace
} // namespace sightlane::kernels
