// Angles between vectors, headings and rotations.
#pragma once

#include "kernels/formulas/trigonometry.hpp"

namespace sightlane::kernels {
namespace {

/// From one vector to another, all times the product of their lengths.
template <int D>
struct Turn {
    Cross<D> axis;
    Float sine;
    Float cosine;

    SIGHTLANE_INLINE Float radians() const { return upper_angle(sine, cosine); }
};

template <int D>
SIGHTLANE_INLINE Turn<D> ordinary_turn(Vec<D> a, Vec<D> b) {
    Cross<D> axis = cross(a, b);
    return {axis, norm(axis), dot(a, b)};
}

/// Only the product of the lengths matters, which saves measuring either.
template <int D>
SIGHTLANE_INLINE Turn<D> turn_between(Guard& guard, Vec<D> a, Vec<D> b) {
    Turn<D> turn = ordinary_turn(a, b);
    Bool extreme = is_extreme(turn.sine + abs(turn.cosine));
    if (!guard.is_strict())
        extreme = extreme & is_nonzero(a) & is_nonzero(b);
    if (guard.handles(extreme))
        return ordinary_turn(rescale(extreme, a).v, rescale(extreme, b).v);
    return turn;
}

template <int D>
SIGHTLANE_INLINE Float cos_between(Guard& guard, Vec<D> a, Vec<D> b) {
    Scaled<D> first = measure(guard, a);
    Scaled<D> second = measure(guard, b);
    return clamp(Root(first.squared * second.squared).divide(dot(first.v, second.v)), -1.0F, 1.0F);
}

template <int D>
SIGHTLANE_INLINE Float angle_between(Guard& guard, Vec<D> a, Vec<D> b) {
    return turn_between(guard, a, b).radians();
}

SIGHTLANE_INLINE Float signed_angle(Guard& guard, Vec<2> a, Vec<2> b) {
    Turn<2> turn = turn_between(guard, a, b);
    return negate_where(turn.axis[0] < 0.0F, turn.radians());
}

SIGHTLANE_INLINE Float signed_angle_about(Guard& guard, Vec<3> a, Vec<3> b, Vec<3> axis) {
    Turn<3> turn = turn_between(guard, a, b);
    return negate_where(dot(measure(guard, axis).v, turn.axis) < 0.0F, turn.radians());
}

SIGHTLANE_INLINE Float heading_radians(Guard& guard, Vec<2> v) {
    Vec<2> ordinary = measure(guard, v).v;
    return negate_where(v[1] < 0.0F, upper_angle(abs(ordinary[1]), ordinary[0]));
}

SIGHTLANE_INLINE Float heading_degrees(Guard& guard, Vec<2> v) {
    return heading_radians(guard, v) * degrees_per_radian;
}

SIGHTLANE_INLINE Vec<2> lengthdir(Guard& guard, Float length, Float degrees) {
    Vec<2> v = direction_from_degrees(guard, degrees) * length;
    return {v[0], -v[1]};
}

/// The form with `w * w - uu`, unlike the usual one with a bare `v`, is homogeneous in the quaternion.
SIGHTLANE_INLINE Vec<3> forward_from_quaternion(Guard& guard, Vec<4> rotation, Vec<3> local_axis) {
    Scaled<4> q = measure(guard, rotation);
    Scaled<3> axis = measure(guard, local_axis);
    Vec<3> u{q.v[0], q.v[1], q.v[2]};
    const Float w = q.v[3];
    Vec<3> turned = axis.v * (w * w - dot(u, u)) + (u * dot(u, axis.v) + cross(u, axis.v) * w) * 2.0F;
    return select(is_nonzero(rotation), turned / max(tiny, q.squared) * axis.unit, local_axis);
}

} // namespace
} // namespace sightlane::kernels
