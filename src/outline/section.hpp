// A cone's section with the level plane through its eye, before any wall cuts it. 2D is the plane z = 0.
#pragma once

#include <sightlane/cone.hpp>

#include <optional>

namespace sightlane::outline {

constexpr double half_turn = 3.14159265358979323846;

/// A wedge out to `range`, and the rest of a circle out to `near_radius`. A plain circle is a wedge whose
/// half angle is `half_turn`.
struct Section {
    float eye[3];
    double ahead[3], aside[3]; ///< The plane's unit axes. Angles turn from the first towards the second.
    double half_angle, range, near_radius;
    double rounding; ///< A few float steps of its largest coordinate.

    [[nodiscard]] bool is_circle() const noexcept { return half_angle == half_turn; }
    [[nodiscard]] bool goes_all_round() const noexcept { return is_circle() || near_radius > 0; }
};

/// Nothing if the cone sees nothing in the plane, `up` is zero, or a number is not finite.
std::optional<Section> section_of(Vec3 eye, Vec3 forward, Vec3 up, Cone cone) noexcept;

} // namespace sightlane::outline
