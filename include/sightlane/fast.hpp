// Faster forms of a few kernels, with fused multiply-add and refined estimates where the CPU has them.
// THEIR BITS DIFFER BETWEEN CPUS AND BACK ENDS: keep them out of lockstep simulation.
//
// Vectors (and differences of positions) are zero or have a length in [1e-6, 1e9]; outside that range results
// are unspecified, but never affect another element. Everything else is as for the exact kernel.
#pragma once

#include <sightlane/options.hpp>

namespace sightlane::fast {

/// Within 5e-7 a component; zero for zero.
Status normalize(const Vec2In& v, Vec2Span out) noexcept;
Status normalize(const Vec3In& v, Vec3Span out) noexcept;

/// Within 2e-6 radians; 0 with a zero vector.
Status angle_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept;
Status angle_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept;

/// Within 8e-7 of `|from| + |max_step|` a component, for steps up to 1e9 either way. Lands exactly, never
/// past, and may do so when the step is short by that much.
Status move_towards(const Vec2In& from, const Vec2In& to, const FloatIn& max_step, Vec2Span out,
                    const MoveOptions& options = {}) noexcept;
Status move_towards(const Vec3In& from, const Vec3In& to, const FloatIn& max_step, Vec3Span out,
                    const MoveOptions& options = {}) noexcept;

/// `in_cone` for a `forward` whose length is within 1e-6 of 1, or is zero. It agrees with exact arithmetic
/// unless a cosine is within 2e-6 of its edge or a distance within 2e-6 (relative) of a radius; a target
/// exactly on an edge may fall either way. With any other forward, infinite and NaN too, the range and the
/// near radius still hold, and the answer between them is unspecified. An infinite or NaN eye or target gives
/// false.
Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask) noexcept;
Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask) noexcept;

} // namespace sightlane::fast
