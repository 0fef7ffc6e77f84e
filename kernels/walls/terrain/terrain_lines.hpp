// Rays against one family of the ground's edges: the lines across x, those across y, or the diagonals.
//
// A ray's place is u across the lines and v along them. Both count from a grid point beside the ray, so
// rounding grows with the ray's length and not with the grid's size. The ray crosses lines 1, 2 and so on.
// Each round takes the rays that are left over a few more of them.
#pragma once

#include "kernels/walls/terrain/terrain_block.hpp"
#include "kernels/walls/terrain/terrain_queue.hpp"
#include "kernels/walls/terrain/terrain_table.hpp"

namespace sightlane::kernels {
namespace {

/// More waste lanes on rays that have ended, and fewer spend longer on packing.
constexpr std::uint32_t lines_a_round = lane_count == 1 ? 2 : 4;

/// The ends' u, from line `first_line`. Neither is negative.
struct AcrossLines {
    Float first_line, low, high;
};

/// A diagonal is a line of equal x - y if it rises, and of equal x + y if it falls.
SIGHTLANE_INLINE AcrossLines across_diagonals(TerrainEnds ends, bool rising) {
    const Float x = whole_part(min(ends.low[0], ends.high[0]));
    const Float y = rising ? whole_part(max(ends.low[1], ends.high[1])) + 1.0F
                           : whole_part(min(ends.low[1], ends.high[1]));
    const auto u = [&](Vec<3> end) { return (end[0] - x) + abs(end[1] - y); };
    return {rising ? x - y : x + y, u(ends.low), u(ends.high)};
}

/// A line that an end lies on is not crossed: the end has had its own test.
SIGHTLANE_LOOP void queue_crossing_rays(const TerrainMap& map, int family, const TerrainBlock& block,
                                        std::size_t count, TerrainQueue& queue) {
    const TerrainLines lines = map.lines[family];
    const bool rising = map.rising;
    const int along = family == 0 ? 1 : 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        AcrossLines u = family == diagonals
                            ? across_diagonals(load_ends(block, i), rising)
                            : AcrossLines{0.0F, load(block.low[family] + i), load(block.high[family] + i)};
        const Float v0 = load(block.low[along] + i), v1 = load(block.high[along] + i);
        const Float line = whole_part(min(u.low, u.high)), point = whole_part(min(v0, v1));
        const Int base = times(truncate(u.first_line + line), lines.per_line) +
                         times(truncate(point), lines.per_point) + lines.start;
        const Float h0 = load(block.low[2] + i);
        const Bool crosses = (max(u.low, u.high) > line + 1.0F) & unequal(load(block.open + i), 0U);
        queue.push({{as_bits(u.low - line), as_bits(u.high - line), as_bits(v0 - point), as_bits(v1 - v0),
                     as_bits(h0), as_bits(load(block.high[2] + i) - h0), base,
                     lane_indices() + static_cast<std::uint32_t>(i)}},
                   to_bits(crosses));
    }
}

/// Where a vector of rays crosses the lines of one round. A ray with too few lines left repeats the first.
struct Crossings {
    alignas(Int) std::uint32_t point[lines_a_round][lane_count]; ///< The index of the height before it.
    Float fraction[lines_a_round];                               ///< Of the way to the next height.
    Float height[lines_a_round];                                 ///< The ray's.
    std::uint32_t going_on, under;                               ///< A bit for each lane.
};

/// Rounding is monotonic, so `t` is from 0 to 1, and `v` is not negative: `v1 - v0` rounds to at least `-v0`.
/// A crossing may lie a rounding off the grid, in its border.
template <bool diagonal>
SIGHTLANE_INLINE void find_crossings(TerrainRays rays, const TerrainLines& lines, std::uint32_t first,
                                     Crossings& crossings) {
    const auto field = [&](TerrainField f) { return as_float(rays.fields[f]); };
    // A lane with no ray has all its fields 0, and reads point 0.
    const Float last_u = max(field(low_u), field(high_u));
    const Float delta_u = select(equal(last_u, 0.0F), Float(1.0F), field(high_u) - field(low_u));
    const Float first_line = static_cast<float>(first);
    const Int first_point = rays.fields[base_point] + only_in(first_line < last_u, first * lines.per_line);
    SIGHTLANE_UNROLL(4)
    for (std::uint32_t k = 0; k < lines_a_round; ++k) {
        const Float next_line = static_cast<float>(first + k);
        const Bool crossed = next_line < last_u;
        const Float t =
            ((k == 0 ? first_line : select(crossed, next_line, first_line)) - field(low_u)) / delta_u;
        const Float v = field(low_v) + t * field(delta_v);
        const Int along = diagonal ? times(truncate(v), lines.per_point) : truncate(v);
        store(crossings.point[k], first_point + only_in(crossed, k * lines.per_line) + along);
        crossings.fraction[k] = v - whole_part(v);
        crossings.height[k] = field(low_h) + t * field(delta_h);
    }
    crossings.going_on = to_bits(Float(static_cast<float>(first + lines_a_round)) < last_u);
}

template <bool diagonal>
SIGHTLANE_INLINE Bool is_under(const TerrainLines& lines, const Crossings& crossings) {
    Bool under = no_lanes();
    SIGHTLANE_UNROLL(4)
    for (std::uint32_t k = 0; k < lines_a_round; ++k) {
        const std::uint32_t* points = crossings.point[k];
        Vec<2> ground = diagonal
                            ? Vec<2>{look_up<1>(lines.before, points)[0], look_up<1>(lines.after, points)[0]}
                            : look_up_two(lines.before, points);
        under = under | (crossings.height[k] < ground[0] + crossings.fraction[k] * (ground[1] - ground[0]));
    }
    return under;
}

template <bool diagonal>
SIGHTLANE_LOOP void cross_lines(const TerrainMap& map, int family, std::size_t ray_count,
                                TerrainBlock& block) {
    const TerrainLines lines = map.lines[family];
    TerrainQueue queue;
    queue_crossing_rays(map, family, block, ray_count, queue);
    std::uint32_t blocked[max_rays + max_lanes];
    std::size_t blocked_count = 0;
    for (std::uint32_t line = 1; const std::size_t count = queue.start_round(); line += lines_a_round) {
        for (std::size_t first = 0; first < count; first += batch_rays) {
            const std::size_t vectors = vectors_in_batch(first, count);
            Crossings batch[batch_vectors];
            for (std::size_t k = 0; k < vectors; ++k)
                find_crossings<diagonal>(queue.read(first + k * lane_count), lines, line, batch[k]);
            for (std::size_t k = 0; k < vectors; ++k)
                batch[k].under = to_bits(is_under<diagonal>(lines, batch[k]));
            for (std::size_t k = 0, i = first; k < vectors; ++k, i += lane_count) {
                TerrainRays rays = queue.read(i);
                const std::uint32_t under = batch[k].under & lanes_in_use(i, count);
                blocked_count += store_packed(blocked + blocked_count, rays.fields[ray_index], under);
                queue.push(rays, batch[k].going_on & ~under);
            }
        }
    }
    assert(blocked_count <= ray_count);
    for (std::size_t i = 0; i < blocked_count; ++i)
        block.open[blocked[i]] = 0;
}

} // namespace
} // namespace sightlane::kernels
