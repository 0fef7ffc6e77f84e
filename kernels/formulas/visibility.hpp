// How well a target is seen.
#pragma once

#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// Also turns a NaN into 0.
SIGHTLANE_INLINE Float fraction(Float a) { return min(max(a, 0.0F), 1.0F); }

/// For a target that the cone sees.
template <int D>
SIGHTLANE_INLINE Float visibility_within(Guard& guard, const Sight<D>& sight, Cone cone, Vec<D> target,
                                         Float factor, Float edge) {
    Scaled<D> d = measure(guard, target - sight.eye);
    const Float by_distance = 1.0F - d.squared / max(tiny, square(cone.range * d.per_unit));

    const Float root = sqrt(abs(cone.k));
    const Float min_cosine = select(cone.k < 0.0F, -root, root);
    const Float lengths = sqrt(dot(sight.forward, sight.forward) * d.squared);
    const Float by_angle =
        (dot(sight.forward, d.v) - min_cosine * lengths) / (lengths - min_cosine * lengths);
    const Bool close = d.squared <= square(sight.near_radius * d.per_unit);

    return fraction(by_distance) * select(close, 1.0F, min(max(by_angle, fraction(edge)), 1.0F)) *
           fraction(factor);
}

template <int D>
SIGHTLANE_INLINE Float visibility(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed, Vec<D> target,
                                  Float factor, Float edge) {
    Cone cone = unpack_cone(packed);
    Sight<D> sight = make_sight(guard, eye, forward, cone);
    const Float within = visibility_within(guard, sight, cone, target, factor, edge);
    return select(sees(guard, sight, target), within, 0.0F);
}

} // namespace
} // namespace sightlane::kernels
