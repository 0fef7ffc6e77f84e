// What AVX2 and AVX-512 do more quickly than kernels/math/integers.hpp, which says what each one means.
#pragma once

#include "kernels/math/lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int min_signed(Int a, Int b) {
    return xsimd::bitwise_cast<std::uint32_t>(xsimd::min(as_signed(a), as_signed(b)));
}

SIGHTLANE_INLINE Int max_signed(Int a, Int b) {
    return xsimd::bitwise_cast<std::uint32_t>(xsimd::max(as_signed(a), as_signed(b)));
}

} // namespace
} // namespace sightlane::kernels
