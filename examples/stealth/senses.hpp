// What a guard sees with, and what there is to see of the player.
#pragma once

#include <sightlane/cone.hpp>
#include <sightlane/vectors.hpp>

#include <iterator>

namespace sl = sightlane;

struct Sight {
    sl::Cone gain, keep;
    float factor;
};

/// Every guard has both: a long, narrow focus, and a short, wide and dim view to the sides.
inline const Sight sights[] = {
    {sl::Cone::from_fov_degrees(50, 7), sl::Cone::from_fov_degrees(65, 8.5F), 1},
    {sl::Cone::from_fov_degrees(150, 3.5F), sl::Cone::from_fov_degrees(170, 4.5F), 0.4F},
};
inline constexpr std::size_t cones_per_guard = std::size(sights);

/// The centre is first, so it is the place that guards remember. All are inside the body, and so never in a
/// wall.
inline constexpr sl::Vec2 body_points[] = {{0, 0}, {0.25F, 0}, {-0.25F, 0}, {0, 0.25F}, {0, -0.25F}};
