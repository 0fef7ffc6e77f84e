#include "scenery.hpp"

#include "crowd.hpp"

#include <sightlane/outline.hpp>

#include <algorithm>
#include <cmath>

namespace demo {
namespace {

/// To a tenth of a pixel.
std::string rounded(svg::Point p) {
    return svg::pair({std::round(p.x * 10) / 10, std::round(p.y * 10) / 10});
}

/// Tiles of a kind as a few rectangles. Where a tile is under two pixels wide, one stands for its neighbours.
std::string tile_path(const Town& town, const View& view, auto is_of_kind) {
    const double tile_pixels = town.grid.cell_size * view.pixels_per_unit, edge = view.half_side_pixels + 2;
    const auto step = static_cast<int>(std::clamp(std::ceil(2 / tile_pixels), 1.0, 65536.0));
    const svg::Point origin = view.project(town.grid.origin);
    const auto line_at = [&](double pixels, double side) {
        return static_cast<int>(std::clamp(std::floor(pixels / tile_pixels), 0.0, side));
    };
    const int left = line_at(-edge - origin.x, town.map.width),
              right = line_at(edge - origin.x, town.map.width);
    const int low = line_at(origin.y - edge, town.map.height),
              high = line_at(origin.y + edge, town.map.height);
    const auto corner = [&](int x, int y) {
        return svg::Point{std::clamp(origin.x + (left + x * step) * tile_pixels, -edge, edge),
                          std::clamp(origin.y - (low + y * step) * tile_pixels, -edge, edge)};
    };

    const int columns = (right - left) / step + 1, rows = (high - low) / step + 1;
    levels::TileMap drawn(static_cast<std::uint32_t>(columns), static_cast<std::uint32_t>(rows));
    const auto to_draw = [&](int x, int y) {
        return x < columns && y < rows && (town.map.*is_of_kind)(left + x * step, low + y * step) &&
               !drawn.is_solid(x, y);
    };
    const auto run_from = [&](int x, int y) {
        int length = 0;
        while (to_draw(x + length, y))
            ++length;
        return length;
    };
    std::string path;
    for (int y = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x)
            if (const int width = run_from(x, y); width > 0) {
                int height = 1;
                while (run_from(x, y + height) >= width)
                    ++height;
                drawn.fill(x, y, width, height, true);
                const svg::Point a = corner(x, y), b = corner(x + width, y + height);
                path += 'M' + svg::pair(a) + 'H' + svg::number(b.x) + 'V' + svg::number(b.y) + 'H' +
                        svg::number(a.x) + 'Z';
            }
    return path;
}

std::string segment_path(const levels::Segments& segments, const View& view) {
    const auto beyond_an_edge = [&](double a, double b) {
        return std::min(a, b) > view.half_side_pixels || std::max(a, b) < -view.half_side_pixels;
    };
    std::string path;
    for (std::size_t i = 0; i < segments.a.size(); ++i) {
        const svg::Point a = view.project(segments.a[i]), b = view.project(segments.b[i]);
        if (!beyond_an_edge(a.x, b.x) && !beyond_an_edge(a.y, b.y))
            path += 'M' + rounded(a) + ' ' + rounded(b);
    }
    return path;
}

} // namespace

Scenery scenery_of(const Town& town) {
    Scenery scenery{town.walls,
                    [&town](const View& view) { return tile_path(town, view, &levels::TileMap::is_solid); },
                    0.8};
    if (std::ranges::count(town.map.water, 1) > 0)
        scenery.water_path = [&town](const View& view) {
            return tile_path(town, view, &levels::TileMap::is_water);
        };
    return scenery;
}

Scenery scenery_of(const levels::Segments& segments, const sl::Occluders2& walls) {
    return {walls, [&segments](const View& view) { return segment_path(segments, view); }, 3};
}

std::string lit_part(const sl::Occluders2& walls, const View& view, sl::Vec2 forward, double fov_degrees,
                     double radius_pixels) {
    const auto range = static_cast<float>(std::min(radius_pixels / view.pixels_per_unit, 1e30));
    sl::ViewOutline2 outline;
    check(outline.update(view.center, forward,
                         sl::Cone::from_fov_degrees(static_cast<float>(fov_degrees), range), walls,
                         {.tolerance = range / 1024}));
    std::string path;
    for (const sl::Vec2 point : outline.points_of(0))
        path.append(path.empty() ? "M" : " ").append(rounded(view.project(point)));
    return path.empty() ? path : path + 'Z';
}

} // namespace demo
