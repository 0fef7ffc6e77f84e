// Four lanes of AArch64 NEON.
#pragma once

#include <xsimd/xsimd.hpp>

namespace sightlane::kernels {
using Arch = xsimd::neon64;
}

#include "kernels/isa/shared/packing_shuffles.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float disguised(Float a) {
    float32x4_t lanes = a.raw;
    SIGHTLANE_DISGUISE(lanes);
    return RawFloat(lanes);
}

// xsimd's root and quotient are estimates here, and NEON's own min and max treat NaN and -0 unlike x86's.
SIGHTLANE_INLINE Float operator/(Float a, Float b) { return RawFloat(vdivq_f32(a.raw, b.raw)); }
SIGHTLANE_INLINE Float sqrt(Float a) { return RawFloat(vsqrtq_f32(a.raw)); }
SIGHTLANE_INLINE Float min(Float a, Float b) { return select(disguised(a) < b, a, b); }
SIGHTLANE_INLINE Float max(Float a, Float b) { return select(b < disguised(a), a, b); }

SIGHTLANE_INLINE Float load_first(const float* from, std::size_t count) {
    if (count == 4)
        return load(from);
    float32x4_t lanes = vld1q_lane_f32(from, vdupq_n_f32(0.0F), 0);
    if (count > 1)
        lanes = vld1q_lane_f32(from + 1, lanes, 1);
    if (count > 2)
        lanes = vld1q_lane_f32(from + 2, lanes, 2);
    return RawFloat(lanes);
}

SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t count) {
    if (count == 4)
        return store(to, a);
    const float32x4_t lanes = a.raw;
    vst1q_lane_f32(to, lanes, 0);
    if (count > 1)
        vst1q_lane_f32(to + 1, lanes, 1);
    if (count > 2)
        vst1q_lane_f32(to + 2, lanes, 2);
}

SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    const uint8x16_t packed = vqtbl1q_u8(vreinterpretq_u8_u32(a.raw), vld1q_u8(packing_shuffles.bytes[bits]));
    vst1q_u32(to, vreinterpretq_u32_u8(packed));
    return packing_table.counts[bits];
}

#if defined(SIGHTLANE_FUSED)
SIGHTLANE_INLINE Float mul_sub(Float a, Float b, Float c) {
    return RawFloat(vfmaq_f32(vnegq_f32(c.raw), a.raw, b.raw));
}
SIGHTLANE_INLINE Float mul_add(Float a, Float b, Float c) { return RawFloat(vfmaq_f32(c.raw, a.raw, b.raw)); }

// The raw estimate has 8 bits; one step brings it past x86's 12.
SIGHTLANE_INLINE Float estimate_inverse_root(Float a) {
    const float32x4_t estimate = vrsqrteq_f32(a.raw);
    return RawFloat(vmulq_f32(estimate, vrsqrtsq_f32(vmulq_f32(a.raw, estimate), estimate)));
}
#endif

} // namespace
} // namespace sightlane::kernels
