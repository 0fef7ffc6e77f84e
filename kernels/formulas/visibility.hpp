// How well a target is seen.
#pragma once

#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// Also turns a NaN into 0.
SIGHTLANE_INLINE Float fraction(Float a) { return min(max(a, 0.0F), 1.0F); }

/// The parts of the visibility of a target that the cone sees.
struct Bearing {
    Float by_distance;
    Float inside, span; ///< How far inside the cone's edge it is, and how far its middle is, in cosines.
    Float least_by_angle;
};

template <int D>
SIGHTLANE_INLINE Bearing bearing_of(Guard& guard, const Sight<D>& sight, Cone cone, Vec<D> target,
                                    Float edge) {
    Scaled<D> d = measure(guard, target - sight.eye);
    const Float root = sqrt(abs(cone.k));
    const Float min_cosine = select(cone.k < 0.0F, -root, root);
    const Float lengths = sqrt(dot(sight.forward, sight.forward) * d.squared);
    const Bool close = d.squared <= square(sight.near_radius * d.per_unit);
    return {1.0F - d.squared / max(tiny, square(cone.range * d.per_unit)),
            dot(sight.forward, d.v) - min_cosine * lengths, lengths - min_cosine * lengths,
            select(close, 1.0F, fraction(edge))};
}

SIGHTLANE_INLINE Float visibility_at(Bearing bearing) {
    return fraction(bearing.by_distance) *
           min(max(bearing.inside / bearing.span, bearing.least_by_angle), 1.0F);
}

template <int D>
SIGHTLANE_INLINE Float visibility(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed, Vec<D> target,
                                  Float factor, Float edge) {
    Cone cone = unpack_cone(packed);
    Sight<D> sight = make_sight(guard, eye, forward, cone);
    const Float product = visibility_at(bearing_of(guard, sight, cone, target, edge)) * fraction(factor);
    return select(sees(guard, sight, target), product, 0.0F);
}

} // namespace
} // namespace sightlane::kernels
