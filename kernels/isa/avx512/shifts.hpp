// The shifts of AVX-512. kernels/math/shifts.hpp says what each one means.
#pragma once

#include "kernels/math/lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int bits_from(Float first) {
    return RawInt(_mm512_sllv_epi32(_mm512_set1_epi32(-1), _mm512_cvtps_epi32(max(first, 0.0F).raw)));
}

} // namespace
} // namespace sightlane::kernels
