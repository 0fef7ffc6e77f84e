// The terrain rule two ways: exactly on a lattice, and by the stated float steps.
#pragma once

#include "occlusion/grid_cases.hpp"

#include <algorithm>
#include <array>
#include <tuple>

namespace grid_cases {

using Heights = Level<float>;

/// Point `along` of the line `line` that crosses `axis`. Past the line's end it is the last point.
inline float height_on_line(const Heights& level, std::size_t axis, std::int64_t line, std::int64_t along) {
    along = std::min<std::int64_t>(along, (axis == 0 ? level.grid.height : level.grid.width) - 1);
    return axis == 0 ? level.at(line, along) : level.at(along, line);
}

inline float lowest_corner(const Heights& level, std::int64_t x, std::int64_t y) {
    x = std::min<std::int64_t>(x, level.grid.width - 2);
    y = std::min<std::int64_t>(y, level.grid.height - 2);
    return std::min({level.at(x, y), level.at(x + 1, y), level.at(x, y + 1), level.at(x + 1, y + 1)});
}

/// Grid x and y in 16ths of a cell, and a whole height.
using LatticePoint = std::array<std::int64_t, 3>;

/// The sign of the ray's least height over the ground, for a level of whole heights: -1 is blocked, and 0
/// only grazes the ground. There is no rounding, no order of the ends and no pulling in.
inline int least_clearance(const Heights& level, LatticePoint a, LatticePoint b) {
    const std::int64_t last[] = {level.grid.width - 1, level.grid.height - 1};
    int least = 1;
    for (const LatticePoint& end : {a, b})
        if (end[0] >= 0 && end[0] <= 16 * last[0] && end[1] >= 0 && end[1] <= 16 * last[1] &&
            static_cast<float>(end[2]) < lowest_corner(level, end[0] / 16, end[1] / 16))
            least = -1;
    for (const std::size_t u : {0U, 1U}) {
        const std::size_t v = 1 - u;
        if (a[u] > b[u])
            std::swap(a, b);
        const std::int64_t du = b[u] - a[u], cell = 16 * du;
        for (std::int64_t line = 0; line <= last[u] && du != 0; ++line) {
            const auto at_line = [&](std::size_t c) {
                return a[c] * du + (16 * line - a[u]) * (b[c] - a[c]);
            };
            if (16 * line < a[u] || 16 * line > b[u] || at_line(v) < 0 || at_line(v) > last[v] * cell)
                continue;
            const auto ground = [&](std::int64_t next) {
                return static_cast<std::int64_t>(height_on_line(level, u, line, at_line(v) / cell + next));
            };
            const std::int64_t part = at_line(v) % cell;
            const std::int64_t over = 16 * at_line(2) - ground(0) * (cell - part) - ground(1) * part;
            least = std::min(least, over < 0 ? -1 : over == 0 ? 0 : 1);
        }
    }
    return least;
}

/// Grid x, grid y and height.
using GroundPlace = std::array<float, 3>;

inline GroundPlace ground_place(const sl::GroundGrid& grid, sl::Vec3 position) {
    const sl::Vec3 p = in_world_order(grid, position);
    const sl::Vec2 place = place_of(grid, p.x, p.y);
    return {place.x, place.y, p.z};
}

/// Whether an end needs no pulling in.
inline bool is_over(const sl::GroundGrid& grid, GroundPlace p) {
    return p[0] >= 0 && p[0] <= static_cast<float>(grid.width - 1) && p[1] >= 0 &&
           p[1] <= static_cast<float>(grid.height - 1) && p[2] <= 1e38F;
}

/// The steps of terrain.hpp, for ends over the grid.
inline bool stated_steps_block(const Heights& level, GroundPlace a, GroundPlace b) {
    if (std::tie(b[2], b[0], b[1]) < std::tie(a[2], a[0], a[1]))
        std::swap(a, b);
    for (const GroundPlace& end : {a, b})
        if (end[2] <
            lowest_corner(level, static_cast<std::int64_t>(end[0]), static_cast<std::int64_t>(end[1])))
            return true;
    for (const std::size_t u : {0U, 1U})
        for (float k = std::ceil(std::min(a[u], b[u])); k <= std::max(a[u], b[u]) && a[u] != b[u]; ++k) {
            const float t = (k - a[u]) / (b[u] - a[u]), v = a[1 - u] + t * (b[1 - u] - a[1 - u]);
            const auto line = static_cast<std::int64_t>(k), point = static_cast<std::int64_t>(v);
            const float near = height_on_line(level, u, line, point),
                        far = height_on_line(level, u, line, point + 1);
            if (a[2] + t * (b[2] - a[2]) < near + (v - std::floor(v)) * (far - near))
                return true;
        }
    return false;
}

} // namespace grid_cases
