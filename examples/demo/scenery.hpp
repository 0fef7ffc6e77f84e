// Walls in the picture, and what they leave of a cone.
#pragma once

#include "svg.hpp"
#include "town.hpp"

#include <sightlane/occlusion.hpp>

#include <functional>

namespace demo {

/// A square of the world as pixels from its middle, with the world's y up.
struct View {
    [[nodiscard]] svg::Point project(sl::Vec2 p) const {
        return {(double{p.x} - center.x) * pixels_per_unit, (double{center.y} - p.y) * pixels_per_unit};
    }

    sl::Vec2 center;
    double pixels_per_unit = 1;
    double half_side_pixels = 0;
};

/// It points at the walls.
struct Scenery {
    sl::Occluders2 occluders;
    std::function<std::string(const View&)> path; ///< Path data for the walls in view.
    double stroke_pixels = 0;
    std::function<std::string(const View&)> water_path = {}; ///< Empty in a level with no water.
};

[[nodiscard]] Scenery scenery_of(const Town& town);
[[nodiscard]] Scenery scenery_of(const levels::Segments& segments, const sl::Occluders2& walls);

/// Path data for the part of a cone at the view's middle that is in plain sight.
[[nodiscard]] std::string lit_part(const sl::Occluders2& walls, const View& view, sl::Vec2 forward,
                                   double fov_degrees, double radius_pixels);

} // namespace demo
