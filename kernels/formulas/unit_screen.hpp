// The screen of screen.hpp for forwards that come and go, and that turn out to be of unit length. It leaves
// their length out of the depth, and only checks it on the side, so it needs no division.
//
// The error bound, in that file's terms. `unit_evidence` passes a computed `1 + 32u + |forward|^2` in
// [2, 2 + 64u). Its three sums round by 2u each and its products by u in all, so |forward|^2 is within 39u of
// 1, and |forward| within 20u. The dot adds 3u, `1 / c` 5u and their product u, so a errs by 29u R / c, and
// the square of a limit that is at most R by 58u R^2 / c. |d|^2, the square and the subtraction add 7u R^2,
// and `sees` needs 15u R^2 / c. In all, 80u R^2 / c. The bound is 96u R^2 / c.
#pragma once

#include "kernels/formulas/screen.hpp"

namespace sightlane::kernels {
namespace {

struct UnitScreen {
    Float per_cosine;
    Float near_radius;
    Float range;
    Float error_bound;
};

SIGHTLANE_INLINE UnitScreen make_unit_screen(ScreenedCone cone) {
    return {Root(cone.k, Known::ordinary).inverse(), cone.near_radius, cone.range, cone.error_bound * 1.5F};
}

/// Means nothing for a forward that is `not_unit`.
template <int D>
SIGHTLANE_INLINE Float depth_in_view(const UnitScreen& screen, Vec<D> forward, Vec<D> d) {
    const Float limit =
        clamp_to_positive(dot(forward, d) * screen.per_cosine, screen.near_radius, screen.range);
    return mul_sub(limit, limit, dot(d, d));
}

/// For a unit forward, the bits of 2 but for the last four. Any other float from 1 up, and any NaN, sets a
/// further bit, so the evidence of many forwards can be joined with `|`.
template <int D>
SIGHTLANE_INLINE Int unit_evidence(Vec<D> forward) {
    return as_bits(fold<D>(mul_add(forward[0], forward[0], 1 + 0x1p-19F),
                           [&](Float sum, int c) { return mul_add(forward[c], forward[c], sum); }));
}

SIGHTLANE_INLINE Bool not_unit(Int evidence) { return unequal(evidence & ~0x4000000fU, 0U); }

} // namespace
} // namespace sightlane::kernels
