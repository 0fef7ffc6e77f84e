// Who is in range, in front, or in a vision cone. Each test agrees with exact arithmetic unless a cosine is
// within 1e-6 of its edge or a distance within 1e-6 (relative) of a radius. Edges between small whole-number
// vectors come out exactly. `forward` has any length.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>

namespace sightlane {

/// `|b - a| <= radius`. The radius may be `unlimited`; a negative or NaN one holds nothing.
Status in_range(const Vec2In& a, const Vec2In& b, const FloatIn& radius, MaskSpan mask) noexcept;
Status in_range(const Vec3In& a, const Vec3In& b, const FloatIn& radius, MaskSpan mask) noexcept;

/// `dot(forward, target - eye) > 0`: half-plane sight. Exactly sideways, and the eye itself, are not in
/// front.
Status in_front(const Vec2In& eye, const Vec2In& forward, const Vec2In& target, MaskSpan mask) noexcept;
Status in_front(const Vec3In& eye, const Vec3In& forward, const Vec3In& target, MaskSpan mask) noexcept;

struct ViewOptions2 {
    /// The target is a disc or a sphere, seen when any part of it is. A radius of 0 gives the bits of the
    /// plain test; a negative, infinite or NaN one is never seen.
    FloatIn target_radius = 0.0F;
};

struct ViewOptions3 {
    FloatIn target_radius = 0.0F; ///< As in 2D.
    /// Beyond the near radius, some part of the target must also lie less than half this angle above or below
    /// the plane through the eye square to `up`. From 180 on there is no limit; NaN sees nothing. The cone
    /// and this band are tested apart, so a sphere that touches both near a corner of the view is seen.
    FloatIn vertical_fov_degrees = 180.0F;
    Vec3In up = Vec3{0.0F, 1.0F, 0.0F}; ///< Any length; zero sets no limit. Ignored from 180 on.
};

/// The target is within the cone's range, and either within its near radius or less than half its field of
/// view from `forward`. The edge of the angle is outside, the edge of the range inside, and a target at the
/// eye is seen. Below 360 degrees, a zero `forward` sees only within the near radius.
///
/// With a radius or a vertical limit, it agrees with exact arithmetic unless the cone's cosine is within 1e-6
/// of a value that changes the answer, or the target's surface within 1e-6 of its distance from the view's.
Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask) noexcept;
Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask) noexcept;
Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask, const ViewOptions2& options) noexcept;
Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask, const ViewOptions3& options) noexcept;

} // namespace sightlane
