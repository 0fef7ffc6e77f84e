// A cheaper vision test that knows when it may be wrong. Its own bits vary with the CPU, but wherever it is
// sure it agrees with `sees`, which settles the rest.
//
// For a cone under 180 degrees with cosine c and range R, and d = target - eye, let
//     a = dot(forward, d) / (|forward| c),    depth = clamp(a, near_radius, R)^2 - |d|^2.
// The cone sees the target when the depth is positive: one comparison for all three conditions.
//
// The error bound, with u = 2^-24. Both tests round d alike, so take it as exact. Well beyond R both say no,
// so take |d| <= R. Then, with E = u R^2 / c:
//
// `Screen` errs by 31E. Each component of its scaled forward is within 9u: 1.5u from the squared length,
// 1.5u from k, 5u from a root and a reciprocal or a refined estimate, and u from the product. The dot adds
// 3u, so a errs by 12E/R, and the square of a limit that is at most R by 24E. |d|^2, the offset, the square
// and the subtraction add 7E.
//
// `RootlessScreen` errs by 18E, times k: it squares the dot, which is 6E, and rounds twelve more times.
//
// `sees` squares the dot too, and rounds nine more times, so it is right once the depth is beyond 15E.
//
// So a screen that reads more than 46E either way agrees with `sees`. The bound is 64E.
#pragma once

#include "kernels/formulas/vision.hpp"
#include "kernels/math/clamps.hpp"

namespace sightlane::kernels {
namespace {

constexpr float longest_screened_range = 0x1p30F;

/// A cone as the screens take it. One that sees all round has its range for a near radius.
struct ScreenedCone {
    Float k; ///< `c^2`.
    Float near_radius;
    Float range;
    Float error_bound; ///< Infinite for a cone that the screens cannot judge.
};

SIGHTLANE_INLINE ScreenedCone screened(Cone cone) {
    const Bool all_round = cone.k < -1.0F;
    const Bool has_angle = (cone.k >= 0x1p-6F) & (cone.k <= 1.0F);
    // The least range keeps every target whose squares could underflow within the bound.
    const Bool fits =
        (has_angle | all_round) & (cone.range >= 0x1p-7F) & (cone.range <= longest_screened_range);
    const Float k = min(abs(cone.k), 1.0F);
    return {k, abs(select(all_round, cone.range, cone.near_radius)), cone.range,
            select(fits, square(cone.range) * 0x1p-18F * Root(k).inverse(), infinity)};
}

template <int D>
struct Screen {
    Vec<D> eye;
    /// Of length `1 / c`. With `eye - target`, the subtraction reads its target from memory.
    Vec<D> backward;
    Float near_radius;
    Float range;
    Float error_bound;
};

template <int D>
SIGHTLANE_INLINE Screen<D> make_screen(Vec<D> eye, Vec<D> forward, Cone given) {
    ScreenedCone cone = screened(given);
    const Float squared = dot(forward, forward);
    const Bool usable = (!is_extreme(squared)) | ((given.k < -1.0F) & (squared < infinity));
    return {eye, forward * -1.0F * Root(cone.k * squared).inverse(), cone.near_radius, cone.range,
            select(usable, cone.error_bound, infinity)};
}

/// The depth, less an offset that costs nothing where multiply-add is fused. An infinite target gives minus
/// infinity, and only a NaN one gives NaN.
template <int D>
SIGHTLANE_INLINE Float depth_in_view(const Screen<D>& screen, Vec<D> target, Float offset = -0.0F) {
    Vec<D> d = screen.eye - target;
    const Float limit = clamp_to_positive(dot(screen.backward, d), screen.near_radius, screen.range);
    return mul_sub(limit, limit, fold<D>(mul_add(d[0], d[0], offset), [&](Float sum, int c) {
                       return mul_add(d[c], d[c], sum);
                   }));
}

/// The same test for forwards that come and go, with both sides squared and times `k` so that it needs no
/// root.
struct RootlessScreen {
    Float k;
    Float low, high; ///< `k` times the squares of the near radius and the range.
    Float range;
    Float error_bound;
};

SIGHTLANE_INLINE RootlessScreen make_rootless_screen(Cone given) {
    ScreenedCone cone = screened(given);
    return {cone.k, cone.k * square(cone.near_radius), cone.k * square(cone.range), cone.range,
            cone.k * cone.error_bound};
}

/// A forward that is not of ordinary length gives 0, which is always within the bound.
template <int D>
SIGHTLANE_INLINE Float depth_in_view(const RootlessScreen& screen, Vec<D> forward, Vec<D> d) {
    const Float squared = dot(forward, forward);
    const Float ahead = dot(forward, d);
    const Float limit = clamp(ahead * abs(ahead) / squared, screen.low, screen.high);
    return select(is_extreme(squared), 0.0F, mul_add(-screen.k, dot(d, d), limit));
}

} // namespace
} // namespace sightlane::kernels
