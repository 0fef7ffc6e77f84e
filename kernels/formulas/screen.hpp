// A cheaper vision test that knows when it may be wrong. Its own bits vary with the CPU, but wherever it is
// sure it agrees with `sees`, which settles the rest.
#pragma once

#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// With the forward scaled to length `1 / c`, a cone under 180 degrees sees `d` when
/// `|d| < clamp(dot(forward, d), near_radius, range)`: one comparison for all three conditions.
template <int D>
struct Screen {
    Vec<D> eye;
    Vec<D> forward;
    Float near_radius;
    Float range;
    /// The screen and `sees` together err by less than `48 * 2^-24 / c` of the squared range, so a
    /// margin beyond this has the right sign. Infinite for a cone that the screen cannot judge.
    Float doubt;
    Float minus_doubt;
};

template <int D>
SIGHTLANE_INLINE Screen<D> make_screen(Vec<D> eye, Vec<D> forward, Cone cone) {
    const Bool all_round = cone.k < -1.0F;
    const Float squared = dot(forward, forward);
    const Bool has_angle = (cone.k >= 0x1p-6F) & (cone.k <= 1.0F) & !is_extreme(squared);
    // The least range keeps every target whose squares could underflow in doubt.
    const Bool fits =
        (has_angle | (all_round & (squared < infinity))) & (cone.range >= 0x1p-7F) & (cone.range <= 0x1p30F);
    const Float k = min(abs(cone.k), 1.0F);
    const Float doubt = select(fits, square(cone.range) * 0x1p-18F * Root(k).inverse(), infinity);
    return {eye,
            forward * Root(k * squared).inverse(),
            select(all_round, cone.range, cone.near_radius),
            cone.range,
            doubt,
            -doubt};
}

/// Positive where the target is seen. A target that is not finite gives NaN or minus infinity.
template <int D>
SIGHTLANE_INLINE Float margin(const Screen<D>& screen, Vec<D> target) {
    Vec<D> d = target - screen.eye;
    const Float limit = clamp(dot(screen.forward, d), screen.near_radius, screen.range);
    return mul_sub(limit, limit, dot(d, d));
}

} // namespace
} // namespace sightlane::kernels
