// The lanes find which rays are blocked, and which start buried. Only those are walked, a cell at a time.
#include "src/walls/terrain/terrain_casts.hpp"

#include "src/walls/ground_grid.hpp"
#include "src/walls/ground_line.hpp"

#include <sightlane/mask.hpp>

#include <algorithm>
#include <limits>

namespace sightlane::walls {
namespace {

using kernels::greater;
using kernels::lesser;

double unsigned_size(double value) noexcept { return greater(value, -value); }

/// One triangle of the ground.
struct Facet {
    int cell[2];
    double corner[3], slope[2]; ///< Its corner with the right angle, and its rise for each cell.

    [[nodiscard]] std::uint32_t element(const GroundGrid& grid) const noexcept {
        return static_cast<std::uint32_t>(cell[1] * static_cast<int>(grid.width) + cell[0]);
    }
    [[nodiscard]] double height_under(const GroundLine& line, double share) const noexcept {
        return corner[2] + (line.at(share, 0) - corner[0]) * slope[0] +
               (line.at(share, 1) - corner[1]) * slope[1];
    }
    [[nodiscard]] double clearance(const GroundLine& line, double share) const noexcept {
        return line.at(share, 2) - height_under(line, share);
    }
};

struct GroundHit {
    double share;
    Facet facet;
};

class GroundWalk {
public:
    GroundWalk(const kernels::TerrainMap& map, const GroundLine& line) noexcept : map_(map), line_(line) {}

    [[nodiscard]] Facet facet_at(double share) const noexcept {
        return facet_in({cell_at(share, 0), cell_at(share, 1)}, share);
    }

    /// For a far end on an edge, the one that the line comes over.
    [[nodiscard]] Facet facet_before_end() const noexcept {
        const double length = greater(unsigned_size(line_.along(0)), unsigned_size(line_.along(1)));
        const double rounding = double{map_.flat_margin} / map_.frame.cell_size / 2;
        return facet_at(length > rounding ? 1 - rounding / length : 0);
    }

    /// How far an end may be from the ground and still lie on it, as in terrain.hpp.
    [[nodiscard]] double margin_of(const Facet& facet, double share) const noexcept {
        const double rise = unsigned_size(facet.slope[0]) + unsigned_size(facet.slope[1]);
        const double height = facet.height_under(line_, share);
        return (1 + lesser(rise / map_.frame.cell_size, 255)) * map_.flat_margin +
               unsigned_size(height) * kernels::terrain_margin_share;
    }

    /// Where the line first goes under the ground, or else where it comes closest.
    [[nodiscard]] GroundHit first_hit() noexcept {
        int cell[] = {cell_at(0, 0), cell_at(0, 1)};
        const int last[] = {cell_at(1, 0), cell_at(1, 1)};
        const double rate[] = {1 / line_.along(0), 1 / line_.along(1)};
        closest_ = {1, facet_before_end()};
        least_clearance_ = facet_at(1).clearance(line_, 1);
        for (double enter = 0;;) {
            const auto leave_along = [&](int c) {
                return cell[c] == last[c]
                           ? 2
                           : (cell[c] + (last[c] > cell[c] ? 1 : 0) - line_.ends[0][c]) * rate[c];
            };
            const double leaves[] = {leave_along(0), leave_along(1)};
            const int c = leaves[1] < leaves[0] ? 1 : 0;
            const double leave = kernels::nearest_in({enter, 1}, leaves[c]);
            if (crosses_cell(cell, enter, leave) || cell[c] == last[c])
                return closest_;
            cell[c] += last[c] > cell[c] ? 1 : -1;
            enter = leave;
        }
    }

private:
    [[nodiscard]] int cell_at(double share, int c) const noexcept {
        return static_cast<int>(kernels::nearest_in({0, map_.frame.size[c] - 2.0}, line_.at(share, c)));
    }

    [[nodiscard]] double height(int x, int y) const noexcept {
        return map_.lines[1]
            .before[static_cast<std::size_t>(y) * map_.lines[1].per_line + static_cast<std::size_t>(x)];
    }

    /// Above 0 on the side of the diagonal where y is less.
    [[nodiscard]] double side_of_diagonal(const int (&cell)[2], double share) const noexcept {
        const double x = line_.at(share, 0) - cell[0], y = line_.at(share, 1) - cell[1];
        return (map_.rising ? x : 1 - x) - y;
    }

    [[nodiscard]] Facet facet_in(const int (&cell)[2], double share) const noexcept {
        const bool front = side_of_diagonal(cell, share) > 0;
        const int x = cell[0] + (front == map_.rising ? 1 : 0), y = cell[1] + (front ? 0 : 1);
        return {{cell[0], cell[1]},
                {static_cast<double>(x), static_cast<double>(y), height(x, y)},
                {height(cell[0] + 1, y) - height(cell[0], y), height(x, cell[1] + 1) - height(x, cell[1])}};
    }

    bool crosses_cell(const int (&cell)[2], double enter, double leave) noexcept {
        const auto [x, y] = cell;
        const double top =
            greater(greater(height(x, y), height(x + 1, y)), greater(height(x, y + 1), height(x + 1, y + 1)));
        if (lesser(line_.at(enter, 2), line_.at(leave, 2)) - top > greater(least_clearance_, 0))
            return false;
        const double before = side_of_diagonal(cell, enter), after = side_of_diagonal(cell, leave);
        if ((before > 0) == (after > 0))
            return crosses_facet(cell, enter, leave);
        const double middle = enter + (leave - enter) * before / (before - after);
        return crosses_facet(cell, enter, middle) || crosses_facet(cell, middle, leave);
    }

    bool crosses_facet(const int (&cell)[2], double enter, double leave) noexcept {
        const Facet facet = facet_in(cell, (enter + leave) / 2);
        const double before = greater(facet.clearance(line_, enter), 0),
                     after = facet.clearance(line_, leave);
        if (after < 0) {
            closest_ = {enter + (leave - enter) * before / (before - after), facet};
        } else if (after < least_clearance_) {
            closest_ = {leave, facet};
            least_clearance_ = after;
        }
        return after < 0;
    }

    const kernels::TerrainMap& map_;
    const GroundLine& line_;
    GroundHit closest_ = {};
    double least_clearance_ = 0;
};

/// A ray that comes from under the facet's plane, as past the grid's rim, has no normal of the ground.
kernels::Hit hit_of(const GroundGrid& grid, const kernels::WorldRay& ray, const GroundLine& line,
                    const GroundHit& found, double margin) noexcept {
    const auto& slope = found.facet.slope;
    const double up[] = {-slope[0] / grid.cell_size, -slope[1] / grid.cell_size, 1};
    double climb = 0;
    for (int c = 0; c < 3; ++c)
        climb += up[c] * (double{ray.to[c]} - double{ray.from[c]});
    const bool from_above = climb * line.fraction_at(found.share) <= margin;
    const double largest = greater(greater(unsigned_size(up[0]), unsigned_size(up[1])), 1);
    const auto scaled = [&](int c) { return from_above ? static_cast<float>(up[c] / largest) : 0.0F; };
    return hit_on(line, found.share, found.facet.element(grid), {scaled(0), scaled(1), scaled(2)},
                  grid.up == UpAxis::y);
}

} // namespace

void cast_at_terrain(const BuiltIn& terrain, const GroundGrid& grid, const kernels::TerrainMap& map,
                     const kernels::Fans& rays, kernels::Hits& hits) noexcept {
    const SightOfCasts sight(terrain, rays, 3);
    // A start is buried if it cannot see the sky.
    float sky[kernels::max_casts];
    std::fill_n(sky, rays.count, kernels::highest_end);
    kernels::Fans upright = rays;
    for (int c = 0; c < 3; ++c)
        upright.to[c] = c == (grid.up == UpAxis::y ? 1 : 2) ? sky : rays.eye[c];
    const SightOfCasts burial(terrain, upright, 3);

    const kernels::Fans on_grid = in_grid_order(grid, rays);
    const kernels::Extent box[] = {{0, grid.width - 1.0},
                                   {0, grid.height - 1.0},
                                   {-std::numeric_limits<double>::infinity(), kernels::highest_end}};
    for (const std::size_t ray : MaskView(rays.clear, rays.count)) {
        GroundLine line;
        const kernels::WorldRay world = kernels::ray_at<3>(on_grid.eye, ray, on_grid.to, ray);
        if (!clip_line<3>(map.frame, world, box, line))
            continue;
        GroundWalk walk(map, line);
        const auto land_on = [&](const GroundHit& found) {
            kernels::offer(hits, ray,
                           hit_of(grid, world, line, found, 2 * walk.margin_of(found.facet, found.share)));
        };
        const Facet last = walk.facet_at(1);
        const double end_clearance = last.clearance(line, 1), end_margin = walk.margin_of(last, 1);
        if (!sight.is_blocked(ray) && (line.last < 1 || end_clearance >= -end_margin)) {
            if (line.last == 1 && end_clearance <= end_margin)
                land_on({1, walk.facet_before_end()});
            continue;
        }
        const Facet first = walk.facet_at(0);
        if (burial.is_blocked(ray) || (line.first > 0 && first.clearance(line, 0) < 0)) {
            kernels::offer(hits, ray, hit_on(line, 0, first.element(grid), {}, false));
            continue;
        }
        if (first.clearance(line, 0) <= 0)
            line.ends[0][2] = first.height_under(line, 0) + walk.margin_of(first, 0) / 2;
        land_on(walk.first_hit());
    }
}

} // namespace sightlane::walls
