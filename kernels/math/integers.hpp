// The part of the lane layer that treats a lane as a signed number, or as a row of 32 bits. An instruction
// set that has a quicker way to one of these has an integers.hpp in its folder, whose plain function wins
// over the template.
#pragma once

#include "kernels/math/lanes.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<integers.hpp>)
#include <integers.hpp>
#endif

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int without(Int bits, Int others) { return bits & (others ^ ~0U); }

template <class = void>
SIGHTLANE_INLINE Int min_signed(Int a, Int b) {
    return select(less_signed(a, b), a, b);
}

template <class = void>
SIGHTLANE_INLINE Int max_signed(Int a, Int b) {
    return select(less_signed(a, b), b, a);
}

/// `a + 1` in the lanes of `which`, and `a` in the others.
template <class = void>
SIGHTLANE_INLINE Int plus_one_in(Bool which, Int a) {
    return a + select(which, Int(1U), Int(0U));
}

/// The bits whose index is `n` or more, for any signed `n`. They are made as the float -2^n, since not every
/// instruction set can shift each lane by a count of its own.
template <class = void>
SIGHTLANE_INLINE Int bits_at_least(Int n) {
    const Int bits = truncate(as_float((min_signed(max_signed(n, 0U), 31U) + 383U) << 23));
    return select(less_signed(n, 32U), bits, Int(0U));
}

/// The index of the highest set bit, or -1.
template <class = void>
SIGHTLANE_INLINE Int highest_bit(Int bits) {
    // With no two set bits side by side, the conversion cannot round up to the next power of two.
    const Int exponent = as_bits(to_float(without(bits, bits >> 1))) >> 23;
    return min_signed(max_signed(exponent - 127U, ~0U), 31U);
}

/// The index of the lowest set bit, or 32.
template <class = void>
SIGHTLANE_INLINE Int lowest_bit(Int bits) {
    const Int exponent = as_bits(to_float(bits & (Int(0U) - bits))) >> 23;
    return min_signed((exponent - 127U) & 255U, 32U);
}

} // namespace
} // namespace sightlane::kernels
