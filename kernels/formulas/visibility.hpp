// How well a target is seen.
#pragma once

#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// Also turns a NaN into 0.
SIGHTLANE_INLINE Float fraction(Float a) { return min(max(a, 0.0F), 1.0F); }

template <int D>
SIGHTLANE_INLINE Float visibility(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed, Vec<D> target,
                                  Float factor, Float edge) {
    const Cone cone = unpack_cone(packed);
    const Sight<D> sight = make_sight(guard, eye, forward, cone);
    const Scaled<D> d = measure(guard, target - eye);
    const Float by_distance = 1.0F - d.squared / max(tiny, square(cone.range * d.per_unit));

    const Float root = sqrt(abs(cone.k));
    const Float min_cosine = select(cone.k < 0.0F, -root, root);
    const Float lengths = sqrt(dot(sight.forward, sight.forward) * d.squared);
    const Float by_angle =
        (dot(sight.forward, d.v) - min_cosine * lengths) / (lengths - min_cosine * lengths);
    const Bool close = d.squared <= square(sight.near_radius * d.per_unit);

    const Float product = fraction(by_distance) *
                          select(close, 1.0F, min(max(by_angle, fraction(edge)), 1.0F)) * fraction(factor);
    return select(sees(guard, sight, target), product, 0.0F);
}

} // namespace
} // namespace sightlane::kernels
