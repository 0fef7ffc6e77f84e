// A cheaper vision test that knows when it may be wrong. Its own bits vary with the CPU, but wherever it is
// sure it agrees with `sees`, which settles the rest.
#pragma once

#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// For a cone under 180 degrees, the screen and `sees` together err by less than `48 * 2^-24 / c` of the
/// squared range, so a margin beyond this has the right sign. Infinite for a cone that the screen cannot
/// judge.
SIGHTLANE_INLINE Float error_bound_of(Cone cone, Float k) {
    const Bool has_angle = (cone.k >= 0x1p-6F) & (cone.k <= 1.0F);
    // The least range keeps every target whose squares could underflow in doubt.
    const Bool fits = (has_angle | (cone.k < -1.0F)) & (cone.range >= 0x1p-7F) & (cone.range <= 0x1p30F);
    return select(fits, square(cone.range) * 0x1p-18F * Root(k).inverse(), infinity);
}

/// With the forward scaled to length `1 / c`, the cone sees `d` when
/// `|d| < clamp(dot(forward, d), near_radius, range)`: one comparison for all three conditions.
template <int D>
struct Screen {
    Vec<D> eye;
    Vec<D> forward;
    Float near_radius;
    Float range;
    Float error_bound;
    Float minus_error_bound;
};

template <int D>
SIGHTLANE_INLINE Screen<D> make_screen(Vec<D> eye, Vec<D> forward, Cone cone) {
    const Bool all_round = cone.k < -1.0F;
    const Float squared = dot(forward, forward);
    const Float k = min(abs(cone.k), 1.0F);
    const Float error_bound = select((!is_extreme(squared)) | (all_round & (squared < infinity)),
                                     error_bound_of(cone, k), infinity);
    return {eye,
            forward * Root(k * squared).inverse(),
            select(all_round, cone.range, cone.near_radius),
            cone.range,
            error_bound,
            -error_bound};
}

/// Positive where the target is seen. A target that is not finite gives NaN or minus infinity.
template <int D>
SIGHTLANE_INLINE Float depth_in_view(const Screen<D>& screen, Vec<D> target) {
    Vec<D> d = target - screen.eye;
    const Float limit = clamp(dot(screen.forward, d), screen.near_radius, screen.range);
    return mul_sub(limit, limit, dot(d, d));
}

/// The same test for forwards that come and go, with both sides squared and times `k` so that it needs no
/// root.
struct ConeScreen {
    Float k;
    Float low, high; ///< `k` times the squares of the near radius and the range.
    Float range;
    Float error_bound;
};

SIGHTLANE_INLINE ConeScreen make_cone_screen(Cone cone) {
    const Float k = min(abs(cone.k), 1.0F);
    const Float near_radius = select(cone.k < -1.0F, cone.range, cone.near_radius);
    return {k, k * square(near_radius), k * square(cone.range), cone.range, k * error_bound_of(cone, k)};
}

/// A forward that is not of ordinary length gives 0, which is always in doubt.
template <int D>
SIGHTLANE_INLINE Float depth_in_view(const ConeScreen& screen, Vec<D> forward, Vec<D> d) {
    const Float squared = dot(forward, forward);
    const Float ahead = dot(forward, d);
    const Float limit = clamp(ahead * abs(ahead) / squared, screen.low, screen.high);
    return select(is_extreme(squared), 0.0F, mul_add(-screen.k, dot(d, d), limit));
}

} // namespace
} // namespace sightlane::kernels
