// Four lanes of SSE2.
#pragma once

#include <xsimd/xsimd.hpp>

namespace sightlane::kernels {
using Arch = xsimd::sse2;
}

#include "kernels/isa/shared/unmasked_lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
SIGHTLANE_INLINE Float sqrt(Float a) { return xsimd::sqrt(a.raw); }
SIGHTLANE_INLINE Float min(Float a, Float b) { return RawFloat(_mm_min_ps(a.raw, b.raw)); }
SIGHTLANE_INLINE Float max(Float a, Float b) { return RawFloat(_mm_max_ps(a.raw, b.raw)); }

SIGHTLANE_INLINE Float load_first(const float* from, std::size_t count) {
    if (count == 4)
        return load(from);
    return RawFloat(_mm_setr_ps(from[0], count > 1 ? from[1] : 0.0F, count > 2 ? from[2] : 0.0F, 0.0F));
}

SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t count) {
    if (count == 4)
        return store(to, a);
    _mm_store_ss(to, a.raw);
    if (count > 1)
        _mm_store_ss(to + 1, _mm_shuffle_ps(a.raw, a.raw, 1));
    if (count > 2)
        _mm_store_ss(to + 2, _mm_movehl_ps(a.raw, a.raw));
}

// SSE2 has no variable shuffle.
SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    std::uint32_t values[4];
    store(values, a);
    const std::uint8_t* lanes = packing_table.lanes[bits];
    to[0] = values[lanes[0]];
    to[1] = values[lanes[1]];
    to[2] = values[lanes[2]];
    to[3] = values[3];
    return packing_table.counts[bits];
}

} // namespace
} // namespace sightlane::kernels
