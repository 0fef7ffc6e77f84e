// The part of the lane layer that scales each lane by a number of its own. An instruction set that can shift
// so has a shifts.hpp in its folder, whose plain function wins over the template.
#pragma once

#include "kernels/math/lanes.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<shifts.hpp>)
#include <shifts.hpp>
#endif

namespace sightlane::kernels {
namespace {

/// Every bit whose index is at least `first`, rounded to the nearest whole number (a tie goes either way).
/// Beyond 31 only the top bit may be set, and whether it is depends on the instruction set.
template <class = void>
SIGHTLANE_INLINE Int bits_from(Float first) {
    // They are the integer -2^first. The sum's low nine bits are that float's sign and exponent.
    constexpr float sign_and_bias = 0x1p23F + 256 + 127;
    return truncate(as_float(as_bits(min(max(first, 0.0F), 31.0F) + sign_and_bias) << 23));
}

/// The low 32 bits of the product.
template <class = void>
SIGHTLANE_INLINE Int times(Int a, Int b) {
    return a.raw * b.raw;
}

} // namespace
} // namespace sightlane::kernels
