// The cone test of `fast::in_cone`, which trusts that forwards are of unit length.
#pragma once

#include "kernels/formulas/vision.hpp"
#include "kernels/math/clamps.hpp"

namespace sightlane::kernels {
namespace {

/// Beyond any distance that the fast kernels take, with a finite square that an infinite offset exceeds. A
/// NaN stays.
SIGHTLANE_INLINE Float finite_range(Cone cone) { return min(0x1p40F, cone.range); }

/// For any cone.
template <int D>
SIGHTLANE_INLINE Bool in_unit_cone(Vec<D> eye, Vec<D> forward, Vec<3> packed, Vec<D> target) {
    Cone cone = unpack_cone(packed);
    Vec<D> d = target - eye;
    const Float squared = dot(d, d);
    const Float ahead = dot(forward, d);
    const Bool close = squared <= square(select(cone.k < -1.0F, cone.range, cone.near_radius));
    const Bool faced = (ahead * abs(ahead) > cone.k * squared) & is_nonzero(forward);
    return (squared <= square(finite_range(cone))) & (close | faced);
}

/// A cone under 180 degrees, with cosine c, sees `d` when `c |d| <= clamp(dot(forward, d), c near, c range)`:
/// one comparison for all three conditions.
struct NarrowCone {
    /// The least `k` keeps `k |d|^2` from underflowing.
    SIGHTLANE_INLINE static bool fits(float k) { return k >= 0x1p-40F && k <= 1.0F; }

    SIGHTLANE_INLINE explicit NarrowCone(Cone cone)
        : k(cone.k), low(abs(cone.near_radius) * sqrt(k)), high(abs(finite_range(cone)) * sqrt(k)) {}

    template <int D>
    SIGHTLANE_INLINE Bool sees(Vec<D> forward, Vec<D> d) const {
        return k * dot(d, d) <= square(clamp_to_positive(dot(forward, d), low, high));
    }

    Float k, low, high;
};

} // namespace
} // namespace sightlane::kernels
