// What AVX-512 does quicker than kernels/math/squares.hpp.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE __mmask16 lanes_up_to(std::uint32_t count) {
    return first_lanes(count < lane_count ? count : lane_count);
}

SIGHTLANE_INLINE Int load_up_to(const std::uint32_t* from, std::uint32_t count) {
    return RawInt(_mm512_maskz_loadu_epi32(lanes_up_to(count), from));
}

SIGHTLANE_INLINE void store_up_to(std::uint32_t* to, Int a, std::uint32_t count) {
    _mm512_mask_storeu_epi32(to, lanes_up_to(count), a.raw);
}

} // namespace
} // namespace sightlane::kernels
