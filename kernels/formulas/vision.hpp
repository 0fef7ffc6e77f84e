// Range, half-plane and cone tests on points.
#pragma once

#include "kernels/math/guard.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Bool in_range(Guard& guard, Vec<D> a, Vec<D> b, Float radius) {
    Scaled<D> d = measure(guard, b - a);
    return d.if_finite((d.squared <= square(radius * d.per_unit)) & (radius >= 0.0F));
}

template <int D>
SIGHTLANE_INLINE Bool faces_along(Guard& guard, Vec<D> a, Vec<D> b) {
    Scaled<D> first = measure(guard, a);
    Scaled<D> second = measure(guard, b);
    return first.if_finite(second.if_finite(dot(first.v, second.v) > 0.0F));
}

template <int D>
SIGHTLANE_INLINE Bool in_front(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<D> target) {
    return faces_along(guard, forward, target - eye);
}

/// The three floats of a `Cone`.
struct Cone {
    /// `c * |c|` for the cosine `c` of the half angle; 2 for no angle and -2 for all round.
    Float k;
    Float range; ///< NaN sees nothing.
    Float near_radius;
};

SIGHTLANE_INLINE Cone unpack_cone(Vec<3> packed) { return {packed[0], packed[1], packed[2]}; }

/// All of the vision test that does not depend on the target.
template <int D>
struct Sight {
    Vec<D> eye;
    Vec<D> forward; ///< Of ordinary length, or zero.
    Float edge;     ///< `k * |forward|^2`.
    /// 1 for a half-plane, which must be exactly `dot > 0` even where the dot's square underflows; else 0.
    Float least_weight;
    Float range;
    Float near_radius; ///< Within it the angle does not matter: all round, it is the range.
};

template <int D>
SIGHTLANE_INLINE Sight<D> make_sight(Guard& guard, Vec<D> eye, Vec<D> forward, Cone cone) {
    Scaled<D> f = measure(guard, forward);
    const Float range = f.rescaled() ? select(f.squared < infinity, cone.range, not_a_number) : cone.range;
    return {eye,
            f.v,
            cone.k * f.squared,
            select(equal(cone.k, 0.0F), 1.0F, 0.0F),
            range,
            select(cone.k < -1.0F, cone.range, cone.near_radius)};
}

/// `cos(angle) > c` with both sides squared and their signs kept, so that it needs no root.
template <int D>
SIGHTLANE_INLINE Bool within_angle(const Sight<D>& sight, Vec<D> d, Float squared) {
    const Float ahead = dot(sight.forward, d);
    return ahead * max(abs(ahead), sight.least_weight) > sight.edge * squared;
}

template <int D>
SIGHTLANE_INLINE Bool sees(Guard& guard, const Sight<D>& sight, Vec<D> target) {
    Scaled<D> d = measure(guard, target - sight.eye);
    const Bool in_reach = d.squared <= square(sight.range * d.per_unit);
    const Bool close = d.squared <= square(sight.near_radius * d.per_unit);
    return d.if_finite(in_reach & (close | within_angle(sight, d.v, d.squared)));
}

template <int D>
SIGHTLANE_INLINE Bool in_cone(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> cone, Vec<D> target) {
    return sees(guard, make_sight(guard, eye, forward, unpack_cone(cone)), target);
}

} // namespace
} // namespace sightlane::kernels
