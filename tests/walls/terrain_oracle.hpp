// The terrain rule in doubles: a ray against each triangle in turn. No GoogleTest, so that a fuzzer can use
// it.
#pragma once

#include "walls/grid_cases.hpp"

#include <sightlane/terrain.hpp>

#include <algorithm>
#include <array>
#include <optional>

namespace grid_cases {

using Heights = Level<float>;

/// Grid x, grid y and height.
using GroundPlace = std::array<float, 3>;
using ExactPlace = std::array<double, 3>;

inline GroundPlace ground_place(const sl::GroundGrid& grid, sl::Vec3 position) {
    const sl::Vec3 p = in_world_order(grid, position);
    const sl::Vec2 place = place_of(grid, p.x, p.y);
    return {place.x, place.y, p.z};
}

template <class Place>
bool is_over(const sl::GroundGrid& grid, const Place& p) {
    return p[0] >= 0 && double{p[0]} <= grid.width - 1.0 && p[1] >= 0 && double{p[1]} <= grid.height - 1.0;
}

inline sl::CellSplit other_split(sl::CellSplit split) {
    return split == sl::CellSplit::rising ? sl::CellSplit::falling : sl::CellSplit::rising;
}

/// Its corners run anticlockwise, and it has an area of half a cell.
struct GroundTriangle {
    ExactPlace corners[3];

    /// The barycentric weight of corner `k` at `p`. All three are at least 0 over the triangle.
    [[nodiscard]] double weight(int k, const ExactPlace& p) const {
        const ExactPlace &a = corners[(k + 1) % 3], &b = corners[(k + 2) % 3];
        return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    }

    [[nodiscard]] double height_at(const ExactPlace& p) const {
        return weight(0, p) * corners[0][2] + weight(1, p) * corners[1][2] + weight(2, p) * corners[2][2];
    }
};

inline std::array<GroundTriangle, 2> cell_triangles(const Heights& level, sl::CellSplit split, std::int64_t x,
                                                    std::int64_t y) {
    const auto corner = [&](std::int64_t i, std::int64_t k) {
        return ExactPlace{static_cast<double>(i), static_cast<double>(k), level.at(i, k)};
    };
    const ExactPlace a = corner(x, y), b = corner(x + 1, y), c = corner(x + 1, y + 1), d = corner(x, y + 1);
    if (split == sl::CellSplit::rising)
        return {GroundTriangle{{a, b, c}}, GroundTriangle{{a, c, d}}};
    return {GroundTriangle{{b, c, d}}, GroundTriangle{{b, d, a}}};
}

/// The cell along a side of `points` that holds `place`, or the nearest.
inline std::int64_t nearest_cell(double place, std::uint32_t points) {
    return static_cast<std::int64_t>(std::clamp(place, 0.0, points - 2.0));
}

inline double ground_at(const Heights& level, sl::CellSplit split, const ExactPlace& p) {
    const auto two = cell_triangles(level, split, nearest_cell(p[0], level.grid.width),
                                    nearest_cell(p[1], level.grid.height));
    return two[two[0].weight(1, p) >= 0 ? 0 : 1].height_at(p);
}

/// For a level with at least one cell, which must outlive it and stay as it is.
class TerrainOracle {
public:
    explicit TerrainOracle(const Heights& level, sl::CellSplit split = sl::CellSplit::rising)
        : level_(level), split_(split) {
        const sl::GroundGrid& grid = level.grid;
        const auto [low, high] = std::ranges::minmax(level.elements);
        const double cell = grid.cell_size, cells = std::max(grid.width, grid.height);
        const double rise = double{high} - double{low}, tallest = std::max(-low, high);
        const double largest =
            double{std::max(std::abs(grid.origin.x), std::abs(grid.origin.y))} + cells * cell;
        shift_ = 0x1p-20 * cells;
        rounding_ = shift_ * rise + 0x1p-20 * tallest + 1e-37;
        margin_ = 4 * rounding_ + 0x1p-19 * largest * (1 + std::min(rise / cell, 255.0));
    }

    /// Nothing for a ray that may go either way: it grazes the ground or the grid's edge, or is vast.
    [[nodiscard]] std::optional<bool> blocks(const Ray<3>& ray) const {
        if (ray.from.x == ray.to.x && ray.from.y == ray.to.y && ray.from.z == ray.to.z)
            return false;
        const ExactPlace a = place(ray.from), b = place(ray.to);
        for (const ExactPlace& end : {a, b})
            if (!(std::abs(end[0]) <= 0x1p20 && std::abs(end[1]) <= 0x1p20 && std::abs(end[2]) <= 1e37))
                return std::nullopt;
        const std::optional<bool> answer = judge(a, b);
        const sl::GroundGrid& grid = level_.grid;
        if (is_over(grid, ground_place(grid, ray.from)) && is_over(grid, ground_place(grid, ray.to)))
            return answer;
        for (const double x : {-shift_, shift_})
            for (const double y : {-shift_, shift_})
                if (judge({a[0] + x, a[1] + y, a[2]}, {b[0] + x, b[1] + y, b[2]}) != answer)
                    return std::nullopt;
        return answer;
    }

    /// The same for two places. A clear ray must clear the ground by `slack` more than rounding, except close
    /// to an end that is on the ground.
    [[nodiscard]] std::optional<bool> judge(ExactPlace a, ExactPlace b, double slack = 0) const {
        const double depth = std::max(stand(a), stand(b));
        if (depth > margin_)
            return true;
        double least = margin_;
        bool grazes = depth > 0;
        for_each_piece(a, b, [&](const ExactPlace& p, double clearance) {
            least = std::min(least, clearance);
            if (clearance < rounding_ + slack)
                grazes =
                    grazes || clearance < -0x1p-20 * rounding_ || !(is_foot_near(a, p) || is_foot_near(b, p));
        });
        if (least < -margin_)
            return true;
        return grazes ? std::nullopt : std::optional(false);
    }

private:
    /// Over the grid, it is the float that `GroundGrid` defines.
    [[nodiscard]] ExactPlace place(sl::Vec3 position) const {
        const sl::GroundGrid& grid = level_.grid;
        if (const GroundPlace p = ground_place(grid, position); is_over(grid, p))
            return {p[0], p[1], p[2]};
        const sl::Vec3 p = in_world_order(grid, position);
        const double cell = grid.cell_size;
        return {(double{p.x} - double{grid.origin.x}) / cell, (double{p.y} - double{grid.origin.y}) / cell,
                p.z};
    }

    /// Raises an end to the ground, and returns how far it was under both splits.
    double stand(ExactPlace& end) const {
        if (!is_over(level_.grid, end))
            return 0;
        const double ground = ground_at(level_, split_, end);
        const double depth = std::min(ground, ground_at(level_, other_split(split_), end)) - end[2];
        end[2] = std::max(end[2], ground);
        return depth;
    }

    [[nodiscard]] bool is_foot_near(const ExactPlace& end, const ExactPlace& p) const {
        return std::hypot(p[0] - end[0], p[1] - end[1]) < 0x1p-10 && is_over(level_.grid, end) &&
               end[2] == ground_at(level_, split_, end);
    }

    /// Cuts the ray to each triangle, and visits both ends of each piece with their heights over it.
    template <class Visit>
    void for_each_piece(const ExactPlace& a, const ExactPlace& b, Visit visit) const {
        const auto [left, right] = std::minmax(a[0], b[0]);
        const auto [front, back] = std::minmax(a[1], b[1]);
        const std::int64_t last_x = nearest_cell(right, level_.grid.width),
                           last_y = nearest_cell(back, level_.grid.height);
        const double dx = b[0] - a[0], dy = b[1] - a[1], reach = std::abs(dx) + std::abs(dy);
        for (std::int64_t y = nearest_cell(front, level_.grid.height); y <= last_y; ++y)
            for (std::int64_t x = nearest_cell(left, level_.grid.width); x <= last_x; ++x) {
                const double aside =
                    dx * (static_cast<double>(y) - a[1]) - dy * (static_cast<double>(x) - a[0]);
                if (std::abs(aside) <= 2 * reach)
                    for (const GroundTriangle& triangle : cell_triangles(level_, split_, x, y))
                        visit_piece(triangle, a, b, visit);
            }
    }

    template <class Visit>
    static void visit_piece(const GroundTriangle& triangle, const ExactPlace& a, const ExactPlace& b,
                            Visit& visit) {
        double enter = 0, leave = 1;
        for (int k = 0; k < 3; ++k) {
            const double from = triangle.weight(k, a), to = triangle.weight(k, b);
            if (from < 0 && to < 0)
                return;
            if (from < 0)
                enter = std::max(enter, from / (from - to));
            if (to < 0)
                leave = std::min(leave, from / (from - to));
        }
        if (enter > leave)
            return;
        for (const double t : {enter, leave}) {
            const auto mix = [&](std::size_t c) { return (1 - t) * a[c] + t * b[c]; };
            const ExactPlace p{mix(0), mix(1), mix(2)};
            visit(p, p[2] - triangle.height_at(p));
        }
    }

    const Heights& level_;
    sl::CellSplit split_;
    double shift_ = 0;    ///< What a place may err by, in cells.
    double rounding_ = 0; ///< What a clearance may err by.
    double margin_ = 0;   ///< That, and the most that the library may raise an end.
};

} // namespace grid_cases
