// The part of the lane layer that can use integer units, which are idle while a loop's multiplications queue for
// the float ones. An instruction set where that pays has a clamps.hpp in its folder, whose plain functions win
// over the templates.
#pragma once

#include "kernels/math/lanes.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<clamps.hpp>)
#include <clamps.hpp>
#endif

namespace sightlane::kernels {
namespace {

/// `min(max(a, low), high)` for limits whose sign bits are clear. A NaN gives one of the limits.
template <class = void>
SIGHTLANE_INLINE Float clamp_to_positive(Float a, Float low, Float high) {
    return min(max(a, low), high);
}

/// Sets every bit of some lanes.
template <class = void>
SIGHTLANE_INLINE Int fill_lanes(Bool lanes, Int a) {
    return select(lanes, ~0U, a);
}

} // namespace
} // namespace sightlane::kernels
