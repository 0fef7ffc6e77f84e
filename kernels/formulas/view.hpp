// The vision test for targets with a radius, and eyes with a vertical limit.
#pragma once

#include "kernels/formulas/geometry.hpp"
#include "kernels/formulas/trigonometry.hpp"
#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

/// The slab of directions within some angle of the horizon.
struct Band {
    Vec<3> up;     ///< Unit.
    Vec<2> border; ///< (cos, sin) of the angle.
    Float slack;   ///< Infinite for no limit, minus infinity for no view, NaN for a bad input; else 0.
};

SIGHTLANE_INLINE Band make_band(Guard& guard, Float fov_degrees, Vec<3> up) {
    const Float limited = select(fov_degrees > 0.0F, 0.0F, -infinity);
    const Float slack = select(is_nonzero(up), limited, infinity);
    const Bool open = fov_degrees >= 180.0F;
    const Bool usable = (fov_degrees < 180.0F) & is_finite(up);
    return {select(usable, normalize(guard, up), Vec<3>{0.0F, 0.0F, 0.0F}),
            direction_from_small_degrees(clamp(fov_degrees, 0.0F, 180.0F) * 0.5F),
            select(open, infinity, select(usable, slack, not_a_number))};
}

/// The sphere at `d` reaches into the band: its centre is less than its radius above the border.
SIGHTLANE_INLINE Bool touches_band(const Band& band, Vec<3> d, Float radius) {
    const Float height = abs(dot(band.up, d));
    const Float level = norm(cross(band.up, d));
    return height * band.border[0] - level * band.border[1] < radius + band.slack;
}

template <int D>
struct View {
    Sight<D> sight;
    /// (cos, sin) of the half angle over `|forward|`; NaN where the cone has no side.
    Vec<2> side;
    Float near_radius; ///< As the user gave it.
    Band band;         ///< 3D only.
};

/// (cos, sin) of the half angle.
SIGHTLANE_INLINE Vec<2> cone_side(Float k) {
    const Float cos_squared = min(abs(k), 1.0F);
    return {negate_where(k < 0.0F, sqrt(cos_squared)), sqrt(1.0F - cos_squared)};
}

/// 2D has no band, and ignores the last two arguments.
template <int D>
SIGHTLANE_INLINE View<D> make_view([[maybe_unused]] Guard& guard, Sight<D> sight, Cone cone,
                                   [[maybe_unused]] Float vertical_fov_degrees, [[maybe_unused]] Vec<3> up) {
    Band band{};
    if constexpr (D == 3) {
        band = make_band(guard, vertical_fov_degrees, up);
        sight.range = select(equal(band.slack, band.slack), sight.range, not_a_number);
    }
    const Bool has_side = (abs(cone.k) <= 1.0F) & is_nonzero(sight.forward);
    const Float per_length = select(has_side, Root(length_squared(sight.forward)).inverse(), not_a_number);
    return {sight, cone_side(cone.k) * per_length, cone.near_radius, band};
}

/// For a centre outside the angle, the nearest point of the cone is on its side: a segment as long as the
/// range, in the plane of `forward` and `d`.
template <int D>
SIGHTLANE_INLINE Bool touches_side(const View<D>& view, Vec<D> d, Float range, Float radius) {
    Vec<2> centre{dot(view.sight.forward, d), norm(cross(view.sight.forward, d))};
    const Float along = dot(view.side, centre);
    const Float beyond = along - clamp(along, 0.0F, range);
    return square(beyond) + square(cross(view.side, centre)[0]) < square(radius);
}

/// With a radius of 0 and an open band, every term reduces to that of the point test.
template <int D>
SIGHTLANE_INLINE Bool sees(Guard& guard, const View<D>& view, Vec<D> target, Float target_radius) {
    Scaled<D> d = measure(guard, target - view.sight.eye);
    const Float radius = target_radius * d.per_unit;
    const auto within = [&](Float reach) { return d.squared <= square(reach * d.per_unit + radius); };
    Bool in_view = within(view.sight.near_radius) | within_angle(view.sight, d.v, d.squared) |
                   touches_side(view, d.v, view.sight.range * d.per_unit, radius);
    if constexpr (D == 3)
        in_view = within(view.near_radius) | (in_view & touches_band(view.band, d.v, radius));
    return d.if_finite(within(view.sight.range) & in_view & (target_radius >= 0.0F) &
                       (target_radius < infinity));
}

template <int D>
SIGHTLANE_INLINE Bool in_view(Guard& guard, Vec<D> eye, Vec<D> forward, Vec<3> packed_cone, Vec<D> target,
                              Float radius, Float vertical_fov_degrees, Vec<3> up) {
    Cone cone = unpack_cone(packed_cone);
    Sight<D> sight = make_sight(guard, eye, forward, cone);
    return sees(guard, make_view(guard, sight, cone, vertical_fov_degrees, up), target, radius);
}

} // namespace
} // namespace sightlane::kernels
