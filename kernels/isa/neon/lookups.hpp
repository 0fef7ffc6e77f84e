// What NEON does more quickly than kernels/math/lookups.hpp, which says what each one means.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

// The conversion saturates.
SIGHTLANE_INLINE Int truncate_negative(Float a) {
    return RawInt(vreinterpretq_u32_s32(vcvtq_s32_f32(a.raw)));
}

} // namespace
} // namespace sightlane::kernels
