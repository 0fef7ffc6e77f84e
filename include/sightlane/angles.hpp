// Angles and directions. Vectors have any length. The trigonometry is the library's own, so its bits do not
// depend on the CPU or on libm.
#pragma once

#include <sightlane/inputs.hpp>

namespace sightlane {

/// The cosine of the angle, in [-1, 1] and within 5e-7; 0 with a zero vector.
Status cos_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status cos_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// Radians in [0, pi], within 1e-6; 0 with a zero vector.
Status angle_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status angle_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// Radians from `a` to `b` in [-pi, pi], positive from +x towards +y, within 1e-6. Opposite vectors give +pi,
/// and a zero vector 0.
Status signed_angle(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;

/// `angle_between(a, b)`, negated where `dot(axis, cross(a, b)) < 0`. The vectors are not projected onto the
/// axis's plane; `reject` them first for that.
Status signed_angle(const Vec3In& a, const Vec3In& b, const Vec3In& axis, std::span<float> out) noexcept;

/// The angle from +x towards +y, in [-pi, pi] within 1e-6; 0 for zero, and +pi along -x.
Status heading_radians(const Vec2In& v, std::span<float> out) noexcept;

/// The same in [-180, 180], within 6e-5, and exact along the axes.
Status heading_degrees(const Vec2In& v, std::span<float> out) noexcept;

/// `(cos, sin)` of any finite angle, within 2e-7, and exact at multiples of 90.
Status direction_from_degrees(const FloatIn& degrees, Vec2Span out) noexcept;

/// `(cos, sin)` within 2e-7 for angles up to 8192 either way, and still a unit vector beyond.
Status direction_from_radians(const FloatIn& radians, Vec2Span out) noexcept;

/// GameMaker's `(lengthdir_x, lengthdir_y)`: `length * (cos, -sin)`, anticlockwise on a screen whose y points
/// down. Within 3e-7 of `length`, and exact at multiples of 90.
Status lengthdir(const FloatIn& length, const FloatIn& degrees, Vec2Span out) noexcept;

/// The model's own `local_axis`, such as `{0, 0, 1}` or `{0, 0, -1}`, turned by `rotation`. The quaternion
/// has any length, and a zero one does not turn. Within 4e-7 a component for a coordinate axis; for any other
/// vector, within 8e-7 of its length.
Status forward_from_quaternion(const QuatIn& rotation, const Vec3In& local_axis, Vec3Span out) noexcept;

} // namespace sightlane
