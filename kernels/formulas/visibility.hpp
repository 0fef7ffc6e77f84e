// How well a target is seen.
#pragma once

#include "kernels/formulas/view.hpp"

namespace sightlane::kernels {
namespace {

/// Also turns a NaN into 0.
SIGHTLANE_INLINE Float fraction(Float a) { return min(max(a, 0.0F), 1.0F); }

/// Where a target is, in the units of its scaled offset `d`.
struct Bearing {
    Float squared; ///< The square of its distance.
    Float lengths; ///< `|forward| * |d|`.
    Float ahead;   ///< The cosine of its angle from `forward`, times `lengths`.
    Bool close;    ///< It is within the near radius.
};

template <int D>
SIGHTLANE_INLINE Bearing bearing_of(const Sight<D>& sight, const Scaled<D>& d) {
    return {d.squared, sqrt(dot(sight.forward, sight.forward) * d.squared), dot(sight.forward, d.v),
            d.squared <= square(sight.near_radius * d.per_unit)};
}

/// A disc or sphere is as near as its surface. Its angle is its centre's, less the angle from the centre to a
/// tangent, and 0 if that is negative. A radius of 0 gives the bits of a point.
template <int D>
SIGHTLANE_INLINE Bearing bearing_of(const Sight<D>& sight, const Scaled<D>& d, Float target_radius) {
    Bearing centre = bearing_of(sight, d);
    const Float radius = target_radius * d.per_unit;
    const Float distance = sqrt(d.squared);
    const Float tangent = sqrt(max(d.squared - square(radius), 0.0F));
    const Float aside = norm(cross(sight.forward, d.v));
    const Bool covers_forward = centre.ahead * distance >= centre.lengths * tangent;
    const Float ahead =
        select(covers_forward, centre.lengths, (centre.ahead * tangent + aside * radius) / distance);
    const Bool is_round = radius > 0.0F;
    return {select(is_round, square(max(distance - radius, 0.0F)), centre.squared), centre.lengths,
            select(is_round, ahead, centre.ahead),
            d.squared <= square(sight.near_radius * d.per_unit + radius)};
}

/// For a target that the cone sees. `radius` is one `Float`, or nothing for a point.
template <int D, class... Radius>
SIGHTLANE_INLINE Float visibility_in_view(Guard& guard, const Sight<D>& sight, Cone cone, Vec<D> target,
                                          Float edge, Radius... radius) {
    Scaled<D> d = measure(guard, target - sight.eye);
    Bearing at = bearing_of(sight, d, radius...);
    const Float root = sqrt(abs(cone.k));
    const Float at_edge = select(cone.k < 0.0F, -root, root) * at.lengths;
    const Float by_distance = 1.0F - at.squared / max(tiny, square(cone.range * d.per_unit));
    const Float by_angle = (at.ahead - at_edge) / (at.lengths - at_edge);
    return fraction(by_distance) * min(max(by_angle, select(at.close, 1.0F, fraction(edge))), 1.0F);
}

template <int D>
SIGHTLANE_INLINE Float visibility(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed, Vec<D> target,
                                  Float factor, Float edge) {
    Cone cone = unpack_cone(packed);
    Sight<D> sight = make_sight(guard, eye, forward, cone);
    const Float product = visibility_in_view(guard, sight, cone, target, edge) * fraction(factor);
    return select(sees(guard, sight, target), product, 0.0F);
}

template <int D>
SIGHTLANE_INLINE Float visibility_with_radius(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed,
                                              Vec<D> target, Float factor, Float edge, Float radius) {
    Cone cone = unpack_cone(packed);
    Sight<D> sight = make_sight(guard, eye, forward, cone);
    View<D> view = make_view(guard, sight, cone, 180.0F, Vec<3>{0.0F, 0.0F, 0.0F});
    const Float product = visibility_in_view(guard, sight, cone, target, edge, radius) * fraction(factor);
    return select(sees(guard, view, target, radius), product, 0.0F);
}

} // namespace
} // namespace sightlane::kernels
