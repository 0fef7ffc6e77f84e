#include "kernels/batch/angles.hpp"
#include "src/batch/call.hpp"

#include <sightlane/angles.hpp>

namespace sightlane {

Status cos_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::angle_tables).in2.cos_between, out, a, b);
}

Status cos_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::angle_tables).in3.cos_between, out, a, b);
}

Status angle_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::angle_tables).in2.angle_between, out, a, b);
}

Status angle_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::angle_tables).in3.angle_between, out, a, b);
}

Status signed_angle(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::angle_tables).signed_angle, out, a, b);
}

Status signed_angle(const Vec3In& a, const Vec3In& b, const Vec3In& axis, std::span<float> out) noexcept {
    return run<"out", "a", "b", "axis">(active(kernels::angle_tables).signed_angle_about, out, a, b, axis);
}

Status heading_radians(const Vec2In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::angle_tables).heading_radians, out, v);
}

Status heading_degrees(const Vec2In& v, std::span<float> out) noexcept {
    return run<"out", "v">(active(kernels::angle_tables).heading_degrees, out, v);
}

Status direction_from_degrees(const FloatIn& degrees, Vec2Span out) noexcept {
    return run<"out", "degrees">(active(kernels::angle_tables).direction_from_degrees, out, degrees);
}

Status direction_from_radians(const FloatIn& radians, Vec2Span out) noexcept {
    return run<"out", "radians">(active(kernels::angle_tables).direction_from_radians, out, radians);
}

Status lengthdir(const FloatIn& length, const FloatIn& degrees, Vec2Span out) noexcept {
    return run<"out", "length", "degrees">(active(kernels::angle_tables).lengthdir, out, length, degrees);
}

Status forward_from_quaternion(const QuatIn& rotation, const Vec3In& local_axis, Vec3Span out) noexcept {
    return run<"out", "rotation", "local_axis">(active(kernels::angle_tables).forward_from_quaternion, out,
                                                rotation, local_axis);
}

} // namespace sightlane
