#include "kernels/batch/arithmetic.hpp"
#include "src/batch/call.hpp"

#include <sightlane/arithmetic.hpp>

namespace sightlane {

Status add(const FloatIn& a, const FloatIn& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in1.add, out, a, b);
}

Status add(const Vec2In& a, const Vec2In& b, Vec2Span out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in2.add, out, a, b);
}

Status add(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in3.add, out, a, b);
}

Status subtract(const FloatIn& a, const FloatIn& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in1.subtract, out, a, b);
}

Status subtract(const Vec2In& a, const Vec2In& b, Vec2Span out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in2.subtract, out, a, b);
}

Status subtract(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).in3.subtract, out, a, b);
}

Status scale(const FloatIn& v, const FloatIn& s, std::span<float> out) noexcept {
    return run<"out", "v", "s">(active(kernels::arithmetic_tables).in1.scale, out, v, s);
}

Status scale(const Vec2In& v, const FloatIn& s, Vec2Span out) noexcept {
    return run<"out", "v", "s">(active(kernels::arithmetic_tables).in2.scale, out, v, s);
}

Status scale(const Vec3In& v, const FloatIn& s, Vec3Span out) noexcept {
    return run<"out", "v", "s">(active(kernels::arithmetic_tables).in3.scale, out, v, s);
}

Status add_scaled(const FloatIn& a, const FloatIn& b, const FloatIn& s, std::span<float> out,
                  const SteerOptions& options) noexcept {
    return steer<"out", "a", "b", "s">(active(kernels::arithmetic_tables).in1.add_scaled, options, out, a, b,
                                       s);
}

Status add_scaled(const Vec2In& a, const Vec2In& b, const FloatIn& s, Vec2Span out,
                  const SteerOptions& options) noexcept {
    return steer<"out", "a", "b", "s">(active(kernels::arithmetic_tables).in2.add_scaled, options, out, a, b,
                                       s);
}

Status add_scaled(const Vec3In& a, const Vec3In& b, const FloatIn& s, Vec3Span out,
                  const SteerOptions& options) noexcept {
    return steer<"out", "a", "b", "s">(active(kernels::arithmetic_tables).in3.add_scaled, options, out, a, b,
                                       s);
}

Status lerp(const FloatIn& a, const FloatIn& b, const FloatIn& t, std::span<float> out) noexcept {
    return run<"out", "a", "b", "t">(active(kernels::arithmetic_tables).in1.lerp, out, a, b, t);
}

Status lerp(const Vec2In& a, const Vec2In& b, const FloatIn& t, Vec2Span out) noexcept {
    return run<"out", "a", "b", "t">(active(kernels::arithmetic_tables).in2.lerp, out, a, b, t);
}

Status lerp(const Vec3In& a, const Vec3In& b, const FloatIn& t, Vec3Span out) noexcept {
    return run<"out", "a", "b", "t">(active(kernels::arithmetic_tables).in3.lerp, out, a, b, t);
}

Status dot(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).products.in2.dot, out, a, b);
}

Status dot(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).products.in3.dot, out, a, b);
}

Status cross(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).products.in2.cross, out, a, b);
}

Status cross(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept {
    return run<"out", "a", "b">(active(kernels::arithmetic_tables).products.in3.cross, out, a, b);
}

} // namespace sightlane
