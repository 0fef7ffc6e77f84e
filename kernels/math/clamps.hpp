// The part of the lane layer that takes the least and the greatest. An instruction set that has a quicker way
// has a clamps.hpp in its folder, whose plain functions win over the templates.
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

/// The least of all the lanes, none of which is NaN.
template <class Lanes>
SIGHTLANE_INLINE float least_lane(Lanes a) {
    if constexpr (lane_count == 1)
        return a.raw;
    else
        return reduce_min(a.raw);
}

/// Sets every bit of some lanes.
template <class = void>
SIGHTLANE_INLINE Int fill_lanes(Bool lanes, Int a) {
    return select(lanes, ~0U, a);
}

} // namespace
} // namespace sightlane::kernels
