// How well a target is seen, from 0 to 1.
#pragma once

#include <sightlane/inputs.hpp>

namespace sightlane {

struct VisibilityOptions {
    /// The angle term is at least this, so that someone close at the cone's edge is noticed. It is clamped to
    /// [0, 1], and a NaN acts as 0.
    FloatIn edge_visibility = 0.0F;
    /// As in `ViewOptions2`. Each term is then taken where the disc or sphere is best seen: the distance at
    /// its nearest point, and the cosine at its point most nearly ahead. The error bound holds for some
    /// radius that differs from this one by at most 1e-6 of the distance.
    FloatIn target_radius = 0.0F;
};

/// 0 where `in_cone` is false, and elsewhere the product of three terms from 0 to 1:
///  - `1 - (distance / range)^2`;
///  - `(cosine - min_cosine) / (1 - min_cosine)` for the cosine between `forward` and the target, or 1 within
///    the near radius and for a cone of 360 degrees;
///  - `factor`, for light or stance, clamped to [0, 1]. A NaN acts as 0.
/// Never NaN. Within `1e-6 + 1e-6 / (1 - min_cosine)`.
Status visibility(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
                  const FloatIn& factor, std::span<float> out,
                  const VisibilityOptions& options = {}) noexcept;
Status visibility(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
                  const FloatIn& factor, std::span<float> out,
                  const VisibilityOptions& options = {}) noexcept;

} // namespace sightlane
