// What the diagrams share: their colours, their labels, and a guard seen from above.
#pragma once

#include "check.hpp"
#include "svg.hpp"

#include <sightlane/sightlane.hpp>

namespace pictures {

namespace sl = sightlane;

constexpr const char *ink = "#1c2430", *stone = "#4a5361", *pale = "#d5dae1";
constexpr const char *blue = "#1668c7", *orange = "#c9530a";
/// For `marker-start` and `marker-end`.
constexpr const char* arrowhead = "url(#arrowhead)";

/// White, so that it reads on a dark page too.
[[nodiscard]] svg::Document blank_page(double width, double height);

/// A bold heading, with a line of plain words under it.
void label(svg::Document& page, svg::Point at, std::string_view heading, std::string_view words,
           const char* colour = ink, const char* anchor = "start");

void arrow(svg::Document& page, svg::Point from, svg::Point to);

/// Adds a point to path data, which may be empty.
void extend(std::string& path, svg::Point to);

constexpr sl::Vec2 eye{0, 0}, forward{1, 0};
constexpr double pixels_per_metre = 30;

[[nodiscard]] svg::Point pixels(sl::Vec2 metres);

/// The edge of what the guard sees with this cone, without the eye.
[[nodiscard]] std::vector<sl::Vec2> outline(sl::Cone cone);

/// Path data for points in metres.
[[nodiscard]] std::string path_through(std::span<const sl::Vec2> points);

} // namespace pictures
