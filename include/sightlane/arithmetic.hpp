// Plain arithmetic. Each operation is rounded once, in the order written, and never fused: a hand-written
// loop gets fused on Arm and breaks lockstep. A term that overflows gives what IEEE 754 gives, an
// infinity or a NaN, and voids what is said below.
#pragma once

#include <sightlane/options.hpp>

namespace sightlane {

/// `a + b`, correctly rounded.
Status add(const FloatIn& a, const FloatIn& b, std::span<float> out) noexcept;
Status add(const Vec2In& a, const Vec2In& b, Vec2Span out) noexcept;
Status add(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept;

/// `a - b`, correctly rounded.
Status subtract(const FloatIn& a, const FloatIn& b, std::span<float> out) noexcept;
Status subtract(const Vec2In& a, const Vec2In& b, Vec2Span out) noexcept;
Status subtract(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept;

/// `v * s`, correctly rounded.
Status scale(const FloatIn& v, const FloatIn& s, std::span<float> out) noexcept;
Status scale(const Vec2In& v, const FloatIn& s, Vec2Span out) noexcept;
Status scale(const Vec3In& v, const FloatIn& s, Vec3Span out) noexcept;

/// `a + b * s`, within 1.2e-7 of `|a| + |b * s|` a component.
Status add_scaled(const FloatIn& a, const FloatIn& b, const FloatIn& s, std::span<float> out,
                  const SteerOptions& options = {}) noexcept;
Status add_scaled(const Vec2In& a, const Vec2In& b, const FloatIn& s, Vec2Span out,
                  const SteerOptions& options = {}) noexcept;
Status add_scaled(const Vec3In& a, const Vec3In& b, const FloatIn& s, Vec3Span out,
                  const SteerOptions& options = {}) noexcept;

/// `t == 1 ? b : a + t * (b - a)`: exact at both ends, and `t` is not clamped. Within 2e-7 of
/// `|a| + |t * (b - a)|` a component.
Status lerp(const FloatIn& a, const FloatIn& b, const FloatIn& t, std::span<float> out) noexcept;
Status lerp(const Vec2In& a, const Vec2In& b, const FloatIn& t, Vec2Span out) noexcept;
Status lerp(const Vec3In& a, const Vec3In& b, const FloatIn& t, Vec3Span out) noexcept;

/// `(a.x * b.x + a.y * b.y) + a.z * b.z`, within 2e-7 of `|a| |b|`. Commutative to the bit.
Status dot(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status dot(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// `a.x * b.y - a.y * b.x` in 2D, and the right-hand rule's vector in 3D. Within 1.2e-7 of `|a| |b|` a
/// component, and exactly zero for a vector with itself.
Status cross(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status cross(const Vec3In& a, const Vec3In& b, Vec3Span out) noexcept;

} // namespace sightlane
