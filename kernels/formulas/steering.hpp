// Moving and turning towards a goal.
#pragma once

#include "kernels/formulas/angles.hpp"
#include "kernels/formulas/arithmetic.hpp"
#include "kernels/formulas/geometry.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Vec<D> velocity_towards(Guard& guard, Vec<D> from, Vec<D> to, Float speed) {
    return direction(guard, from, to) * speed;
}

/// Holds each component of `moved` to its side of the goal.
template <int D>
SIGHTLANE_INLINE Vec<D> stop_at(Vec<D> from, Vec<D> to, Vec<D> moved) {
    return each<D>([&](int i) {
        return select(((from[i] < to[i]) & (to[i] < moved[i])) | ((to[i] < from[i]) & (moved[i] < to[i])),
                      to[i], moved[i]);
    });
}

/// The share of the way from which a fast step lands. With an estimated root, only landing a hair early keeps
/// it from passing the goal.
constexpr float landing_share = 1 - 0x1.8p-22F;

template <int D>
SIGHTLANE_INLINE Flagged<D> move_towards(Guard& guard, Vec<D> from, Vec<D> to, Float max_step) {
    Scaled<D> d = measure_between(guard, from, to);
    if constexpr (!exact) {
        const Float share = d.root().divide(max_step);
        const Bool lands = share >= landing_share;
        return {select(lands, to, add_scaled(from, d.v, share)),
                lands | (equal(share, share) & !is_nonzero(d.v))};
    }
    const Float needed =
        guard.is_strict() ? length_of(d) : select(equal(d.squared, 0.0F), -infinity, length_of(d));
    const Bool arrived = d.if_finite(max_step >= needed);
    Vec<D> moved = add_scaled(from, d.v, d.root().divide(max_step));
    // Rescaling can round a tiny component up.
    if (d.rescaled())
        moved = stop_at(from, to, moved);
    // A vast retreat from a near goal overflows the ratio, though not the result.
    const Bool vast = max_step < -0x1p60F;
    if (guard.handles(vast))
        moved = select(vast, add_scaled(from, direction_of(d), max_step), moved);
    return {select(arrived, to, moved), arrived};
}

/// Square to the unit vector `forward`, of ordinary length: `cross(up, forward)`, or about a coordinate axis
/// where that is lost in rounding.
SIGHTLANE_INLINE Vec<3> sideways(Guard& guard, Vec<3> forward, Vec<3> up) {
    Scaled<3> axis = measure(guard, up);
    Vec<3> side = cross(axis.v, forward);
    const Bool lost = axis.if_finite(dot(side, side) <= axis.squared * 0x1p-40F);
    const Float near_x = select(abs(forward[0]) > 0.5F, 1.0F, 0.0F);
    return select(lost, cross(Vec<3>{1.0F - near_x, 0.0F, near_x}, forward), side);
}

/// The unit vector square to `along` in the plane of the turn, on the goal's side.
template <int D>
SIGHTLANE_INLINE Vec<D> turning_side(Guard& guard, Vec<D> along, const Turn<D>& turn,
                                     [[maybe_unused]] Vec<3> up) {
    const Bool opposite = turn.sine < turn.cosine * -0x1p-21F;
    if constexpr (D == 2) {
        return perpendicular(along) * select((turn.axis[0] < 0.0F) & !opposite, -1.0F, 1.0F);
    } else {
        Vec<3> axis = turn.axis;
        if (guard.handles(opposite))
            axis = select(opposite, cross(along, sideways(guard, along, up)), axis);
        return unit(cross(axis, along));
    }
}

/// `goal` is of ordinary length, or zero.
template <int D>
SIGHTLANE_INLINE Vec<D> rotate_to_goal(Guard& guard, Vec<D> v, Vec<D> goal, Float max_radians, Vec<3> up) {
    Scaled<D> start = measure(guard, v);
    Vec<D> along = direction_of(start);
    Turn<D> turn = ordinary_turn(along, goal);
    const Float gap = turn.radians();
    const Float step = clamp(max_radians, gap - pi, pi);
    Vec<2> circle = direction_from_small_radians(step);
    Vec<D> turned = along * circle[0] + turning_side(guard, along, turn, up) * circle[1];

    // Keeping a length of nearly 1 would keep its rounding error too, and that adds up over the frames.
    const Float length = start.root().value();
    const Float kept = select(abs(length * start.unit - 1.0F) <= 0x1p-21F, 1.0F, length);
    Vec<D> result = unit(select(step >= gap, goal, turned)) * kept * start.unit;
    return select((gap <= 1e-6F) | equal(step, 0.0F), v, result);
}

template <int D>
SIGHTLANE_INLINE Vec<D> rotate_towards(Guard& guard, Vec<D> v, Vec<D> direction, Float max_radians,
                                       Vec<3> up) {
    return rotate_to_goal(guard, v, measure(guard, direction).v, max_radians, up);
}

template <int D>
SIGHTLANE_INLINE Vec<D> turn_to_face(Guard& guard, Vec<D> forward, Vec<D> eye, Vec<D> target,
                                     Float max_radians, Vec<3> up) {
    return rotate_to_goal(guard, forward, measure_between(guard, eye, target).v, max_radians, up);
}

} // namespace
} // namespace sightlane::kernels
