// Moving and turning towards a goal.
#pragma once

#include <sightlane/options.hpp>

namespace sightlane {

/// `direction(from, to) * speed`, within 5e-7 of `speed` a component; zero at the goal.
Status velocity_towards(const Vec2In& from, const Vec2In& to, const FloatIn& speed, Vec2Span out,
                        const SteerOptions& options = {}) noexcept;
Status velocity_towards(const Vec3In& from, const Vec3In& to, const FloatIn& speed, Vec3Span out,
                        const SteerOptions& options = {}) noexcept;

/// With `d = to - from`: `max_step >= |d| ? to : from + d * (max_step / |d|)`. Lands exactly, never past. A
/// negative step retreats; at the goal it stays, and has arrived. Within 4e-7 of `|from| + |max_step|` a
/// component, plus `|d| + 1` subnormal steps.
Status move_towards(const Vec2In& from, const Vec2In& to, const FloatIn& max_step, Vec2Span out,
                    const MoveOptions& options = {}) noexcept;
Status move_towards(const Vec3In& from, const Vec3In& to, const FloatIn& max_step, Vec3Span out,
                    const MoveOptions& options = {}) noexcept;

/// `v` turned towards `direction` by at most `max_radians`. It keeps its length (within 1e-6, relative; a
/// length within 5e-7 of 1 is renormalised, so unit vectors never drift) and never overshoots. It is left as
/// it is once within 1e-6 radians, for a turn of 0, and if either vector is zero. A negative angle turns
/// away, as far as the opposite direction.
///
/// Exactly opposite (within 5e-7 radians): 2D turns from +x towards +y, and 3D about `options.up`. The angle
/// turned is within 2e-6 radians; in 3D the plane of the turn is within 3e-7 / sin(angle between) radians.
Status rotate_towards(const Vec2In& v, const Vec2In& direction, const FloatIn& max_radians, Vec2Span out,
                      const RotateOptions& options = {}) noexcept;
Status rotate_towards(const Vec3In& v, const Vec3In& direction, const FloatIn& max_radians, Vec3Span out,
                      const RotateOptions& options = {}) noexcept;

/// `rotate_towards(forward, target - eye, max_radians)`, to the bit.
Status turn_to_face(const Vec2In& forward, const Vec2In& eye, const Vec2In& target,
                    const FloatIn& max_radians, Vec2Span out, const RotateOptions& options = {}) noexcept;
Status turn_to_face(const Vec3In& forward, const Vec3In& eye, const Vec3In& target,
                    const FloatIn& max_radians, Vec3Span out, const RotateOptions& options = {}) noexcept;

} // namespace sightlane
