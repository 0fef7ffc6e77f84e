// Each end against the ground of its own cell. A buried end blocks its ray, and one that stands on the ground
// is raised clear of it. terrain.hpp states the margin.
#pragma once

#include "kernels/walls/terrain/terrain_block.hpp"
#include "kernels/walls/terrain/terrain_table.hpp"

namespace sightlane::kernels {
namespace {

/// A steeper cell has the margin of this slope, so that a stray height cannot lift an end far.
constexpr float steepest_slope = 255;

/// The heights at a cell's corners: on its row of lesser y and on the next, each in order of x.
struct TerrainCell {
    Vec<2> front, back;
};

/// The place of the first corner of the cell that holds `place`. The last line belongs to the last cell.
SIGHTLANE_INLINE Int cell_along(const TerrainMap& map, int axis, Float place) {
    return truncate(min(place, last_point(map.frame, axis) - 1));
}

SIGHTLANE_INLINE Int cell_index(const TerrainMap& map, Float x, Float y) {
    return times(cell_along(map, 1, y), map.lines[1].per_line) + cell_along(map, 0, x);
}

SIGHTLANE_INLINE TerrainCell load_cell(const TerrainMap& map, const std::uint32_t* indices) {
    const TerrainLines& rows = map.lines[1];
    return {look_up_two(rows.before, indices), look_up_two(rows.before + rows.per_line, indices)};
}

/// The height of the cell's two triangles under `end`. As a weighted sum it is exact at a corner, and a
/// corner of the other triangle plays no part, however high it is.
SIGHTLANE_INLINE Float surface_under(const TerrainMap& map, TerrainCell cell, Vec<3> end, bool rising) {
    Float x = end[0] - to_float(cell_along(map, 0, end[0]));
    const Float y = end[1] - to_float(cell_along(map, 1, end[1]));
    if (!rising) { // Its mirror image rises.
        x = 1.0F - x;
        cell = {{cell.front[1], cell.front[0]}, {cell.back[1], cell.back[0]}};
    }
    const Float more = max(x, y), less = min(x, y);
    return (1.0F - more) * cell.front[0] + (more - less) * select(y < x, cell.front[1], cell.back[0]) +
           less * cell.back[1];
}

SIGHTLANE_INLINE Float rise_of(TerrainCell cell) {
    return max(max(cell.front[0], cell.front[1]), max(cell.back[0], cell.back[1])) -
           min(min(cell.front[0], cell.front[1]), min(cell.back[0], cell.back[1]));
}

/// Of the steepest cell within rounding of `end`: the game may have found its height in any of them.
SIGHTLANE_INLINE Float slope_near(const TerrainMap& map, TerrainCell own, Vec<3> end) {
    const float cell_size = map.frame.cell_size, reach = lesser(map.flat_margin, cell_size / 2) / cell_size;
    const Float x[] = {max(end[0] - reach, 0.0F), end[0] + reach};
    const Float y[] = {max(end[1] - reach, 0.0F), end[1] + reach};
    Float rise = rise_of(own);
    if (any(unequal(cell_index(map, x[0], y[0]), cell_index(map, x[1], y[1])))) {
        alignas(Int) std::uint32_t cells[4][lane_count];
        for (int k = 0; k < 4; ++k)
            store(cells[k], cell_index(map, x[k % 2], y[k / 2]));
        for (const std::uint32_t* indices : cells)
            rise = max(rise, rise_of(load_cell(map, indices)));
    }
    return min(rise / cell_size, steepest_slope);
}

/// Raises the ends that stand on the ground, and returns the lanes of those that are buried. A place errs by
/// a share of the largest coordinate, which the slope turns into a height. So level ground needs no lift for
/// it.
SIGHTLANE_INLINE Bool stand_end(const TerrainMap& map, const std::uint32_t* cells, Vec<3>& end) {
    TerrainCell cell = load_cell(map, cells);
    const Float ground = surface_under(map, cell, end, map.rising);
    const Float height_margin = abs(ground) * terrain_margin_share;
    const auto lifted = [&](Float slope) { return ground + (slope * (map.flat_margin / 2) + height_margin); };
    if (!any(end[2] < lifted(steepest_slope)))
        return no_lanes();
    const Float slope = slope_near(map, cell, end);
    const Float lower_surface = min(ground, surface_under(map, cell, end, !map.rising));
    const Bool buried = end[2] < lower_surface - ((1.0F + slope) * map.flat_margin + height_margin);
    end.axes[2] = max(end[2], lifted(slope));
    return buried;
}

/// From the lower end, a ray's height is that end's plus something that is not negative, so rounding never
/// takes a ray under flat ground that both its ends are above.
SIGHTLANE_INLINE TerrainEnds lower_first(Vec<3> a, Vec<3> b) {
    const auto before = [&](int c, Bool on_a_tie) { return (b[c] < a[c]) | (equal(a[c], b[c]) & on_a_tie); };
    const Bool swap = before(2, before(0, b[1] < a[1]));
    return {each<3>([&](int c) { return select(swap, b[c], a[c]); }),
            each<3>([&](int c) { return select(swap, a[c], b[c]); })};
}

SIGHTLANE_LOOP void stand_ends(const TerrainMap& shared_map, const Fans& rays, TerrainBlock& block) {
    const TerrainMap map = shared_map;
    const std::size_t count = rays.count;
    alignas(Int) std::uint32_t low_cells[max_rays], high_cells[max_rays];
    for (std::size_t i = 0; i < count; i += lane_count) {
        store(low_cells + i, cell_index(map, load(block.low[0] + i), load(block.low[1] + i)));
        store(high_cells + i, cell_index(map, load(block.high[0] + i), load(block.high[1] + i)));
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
        TerrainEnds ends = load_ends(block, i);
        const Bool low_buried = stand_end(map, low_cells + i, ends.low);
        const Bool high_buried = stand_end(map, high_cells + i, ends.high);
        store(block.open + i, only_in(read_lanes(rays.clear, i) & !(low_buried | high_buried), ~0U));
        store_ends(block, i, lower_first(ends.low, ends.high));
    }
}

} // namespace
} // namespace sightlane::kernels
