// The shifts of NEON. kernels/math/shifts.hpp says what each one means.
#pragma once

#include "kernels/math/lanes.hpp"

namespace sightlane::kernels {
namespace {

// The conversion takes a negative number to 0. The shift reads only the low byte of its count.
SIGHTLANE_INLINE Int bits_from(Float first) {
    const uint32x4_t count = vminq_u32(vcvtnq_u32_f32(first.raw), vdupq_n_u32(32));
    return RawInt(vshlq_u32(vdupq_n_u32(~0U), vreinterpretq_s32_u32(count)));
}

} // namespace
} // namespace sightlane::kernels
