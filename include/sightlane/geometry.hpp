// Lengths, directions and projections. They are right for every finite input whose result a float can hold,
// however large or small; with flush-to-zero on, for lengths from 1e-30.
#pragma once

#include <sightlane/options.hpp>

namespace sightlane {

/// `|v|`, within 3e-7 relative.
Status length(const Vec2In& v, std::span<float> out) noexcept;
Status length(const Vec3In& v, std::span<float> out) noexcept;

/// `dot(v, v)`, to the bit.
Status length_squared(const Vec2In& v, std::span<float> out) noexcept;
Status length_squared(const Vec3In& v, std::span<float> out) noexcept;

/// `length(b - a)`, within 3e-7 relative.
Status distance(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status distance(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// `length_squared(b - a)`, within 3e-7 relative.
Status distance_squared(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status distance_squared(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// The unit vector along `v`, within 4e-7 a component; zero for zero.
Status normalize(const Vec2In& v, Vec2Span out) noexcept;
Status normalize(const Vec3In& v, Vec3Span out) noexcept;

/// `normalize(v)`, but `fallback`, as given, where `v` is zero.
Status normalize_or(const Vec2In& v, const Vec2In& fallback, Vec2Span out) noexcept;
Status normalize_or(const Vec3In& v, const Vec3In& fallback, Vec3Span out) noexcept;

/// `normalize(to - from)`, within 4e-7 a component; zero at the goal.
Status direction(const Vec2In& from, const Vec2In& to, Vec2Span out,
                 const SteerOptions& options = {}) noexcept;
Status direction(const Vec3In& from, const Vec3In& to, Vec3Span out,
                 const SteerOptions& options = {}) noexcept;

/// `direction` and `distance` in one pass, with the same bits as each. `where` holds back both.
Status direction_and_distance(const Vec2In& from, const Vec2In& to, Vec2Span direction,
                              std::span<float> distance, const SteerOptions& options = {}) noexcept;
Status direction_and_distance(const Vec3In& from, const Vec3In& to, Vec3Span direction,
                              std::span<float> distance, const SteerOptions& options = {}) noexcept;

/// The part of `v` along `onto`, which has any length; zero onto zero. Within 6e-7 of `|v|` a component.
Status project(const Vec2In& v, const Vec2In& onto, Vec2Span out) noexcept;
Status project(const Vec3In& v, const Vec3In& onto, Vec3Span out) noexcept;

/// The signed length of `project(v, onto)`; 0 onto zero. Within 4e-7 of `|v|`.
Status scalar_project(const Vec2In& v, const Vec2In& onto, std::span<float> out) noexcept;
Status scalar_project(const Vec3In& v, const Vec3In& onto, std::span<float> out) noexcept;

/// `v - project(v, onto)`; `v` onto zero. Within 7e-7 of `|v|` a component.
Status reject(const Vec2In& v, const Vec2In& onto, Vec2Span out) noexcept;
Status reject(const Vec3In& v, const Vec3In& onto, Vec3Span out) noexcept;

/// A bounce off a surface: `(v - p) - p` with `p = project(v, normal)`. The normal has any length and either
/// sign; a zero one gives `v`. Within 1.4e-6 of `|v|` a component.
Status reflect(const Vec2In& v, const Vec2In& normal, Vec2Span out) noexcept;
Status reflect(const Vec3In& v, const Vec3In& normal, Vec3Span out) noexcept;

/// `v` itself if `length(v) <= max_length`, else `normalize(v) * max_length`, within 4e-7 of `max_length` a
/// component. A negative `max_length` acts as 0.
Status clamp_length(const Vec2In& v, const FloatIn& max_length, Vec2Span out) noexcept;
Status clamp_length(const Vec3In& v, const FloatIn& max_length, Vec3Span out) noexcept;

} // namespace sightlane
