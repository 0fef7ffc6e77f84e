// A block of rays against a height map, with a ray in each lane. The lines across x come first and then those
// across y. Each round takes the rays that are left over a few more lines.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/occlusion/terrain_queue.hpp"
#include "kernels/occlusion/terrain_table.hpp"

namespace sightlane::kernels {
namespace {

/// With no end above this, a difference of heights overflows only if the lower end is below -2e38. That is
/// under any ground, so the end itself blocks the ray.
constexpr float highest_end = 1e38F;

/// More waste lanes on rays that have ended, and fewer spend longer on packing.
constexpr std::uint32_t lines_a_round = lane_count == 1 ? 2 : 4;

/// Places on the grid, and heights.
struct TerrainEnds {
    Vec<3> low, high;
};

struct alignas(Float) TerrainBlock {
    float low[3][max_rays], high[3][max_rays];
    std::uint32_t open[max_rays]; ///< 0 once a ray is blocked.
    /// For each axis and vector, the rays that move along it. One that only touches the grid does so too,
    /// though it is pulled in to a point.
    std::uint32_t moving[2][max_rays / lane_count];
};

/// The fields of a queued ray: u runs across the lines and v along them.
enum TerrainField : std::size_t {
    low_u,
    high_u,
    low_v,
    delta_v,
    low_h,
    delta_h,
    ray_index,
    terrain_field_count
};
using TerrainRays = QueuedRays<terrain_field_count>;
using TerrainQueue = RayQueue<terrain_field_count>;

SIGHTLANE_INLINE float last_point(const GroundFrame& frame, int axis) {
    return static_cast<float>(frame.size[axis] - 1);
}

/// Pulls the rays in `outside` onto the grid. One that misses it becomes a point above any ground.
SIGHTLANE_NOINLINE inline void pull_onto_grid(const GroundFrame& frame, const RayArrays& rays, std::size_t i,
                                              std::uint32_t outside, TerrainBlock& block) {
    const Extent box[] = {
        {0, last_point(frame, 0)}, {0, last_point(frame, 1)}, {-double{infinity}, highest_end}};
    constexpr float aloft[] = {0.5F, 0.5F, highest_end};
    for (; outside != 0; outside &= outside - 1) {
        const std::size_t ray = i + lowest_word_bit(outside);
        double ends[2][3];
        const bool meets = ray < rays.count && clip_ray<3>(frame, rays, ray, box, ends);
        for (int c = 0; c < 3; ++c) {
            block.low[c][ray] = meets ? static_cast<float>(ends[0][c]) : aloft[c];
            block.high[c][ray] = meets ? static_cast<float>(ends[1][c]) : aloft[c];
        }
    }
}

SIGHTLANE_INLINE TerrainEnds load_ends(const TerrainBlock& block, std::size_t i) {
    return {each<3>([&](int c) { return load(block.low[c] + i); }),
            each<3>([&](int c) { return load(block.high[c] + i); })};
}

SIGHTLANE_INLINE void store_ends(TerrainBlock& block, std::size_t i, TerrainEnds ends) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < 3; ++c) {
        store(block.low[c] + i, ends.low[c]);
        store(block.high[c] + i, ends.high[c]);
    }
}

/// From the lower end, a ray's height is that end's plus something that is not negative, so rounding never
/// takes a ray under flat ground that both its ends are above.
SIGHTLANE_INLINE TerrainEnds lower_first(Vec<3> a, Vec<3> b) {
    const auto before = [&](int c, Bool on_a_tie) { return (b[c] < a[c]) | (equal(a[c], b[c]) & on_a_tie); };
    const Bool swap = before(2, before(0, b[1] < a[1]));
    return {each<3>([&](int c) { return select(swap, b[c], a[c]); }),
            each<3>([&](int c) { return select(swap, a[c], b[c]); })};
}

SIGHTLANE_INLINE Float lowest_corner(TerrainLines rows, const std::uint32_t* cells) {
    Vec<2> front = look_up_two(rows.heights, cells);
    Vec<2> back = look_up_two(rows.heights + rows.stride, cells);
    return min(min(front[0], front[1]), min(back[0], back[1]));
}

/// A buried higher end implies a buried lower one or a blocked crossing, but only without rounding. So both
/// are tested.
SIGHTLANE_INLINE void block_buried_ends(const TerrainMap& map, std::size_t count, TerrainBlock& block) {
    const TerrainLines rows = map.across[1];
    const float last_cell[] = {last_point(map.frame, 0) - 1, last_point(map.frame, 1) - 1};
    alignas(Int) std::uint32_t low_cells[max_rays], high_cells[max_rays]; // By their first corners.
    for (std::size_t i = 0; i < count; i += lane_count) {
        const auto cell_of = [&](const float(&end)[3][max_rays]) {
            const auto along = [&](int c) { return truncate(min(load(end[c] + i), last_cell[c])); };
            return times(along(1), rows.stride) + along(0);
        };
        store(low_cells + i, cell_of(block.low));
        store(high_cells + i, cell_of(block.high));
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Bool open = (load(block.low[2] + i) >= lowest_corner(rows, low_cells + i)) &
                          (load(block.high[2] + i) >= lowest_corner(rows, high_cells + i));
        store(block.open + i, only_in(open, ~0U));
    }
}

SIGHTLANE_INLINE void place_ends(const TerrainMap& shared_map, const RayArrays& rays, TerrainBlock& block) {
    const TerrainMap map = shared_map;
    const auto is_inside = [&](Vec<3> end) {
        const auto along = [&](int c) { return (end[c] >= 0.0F) & (end[c] <= last_point(map.frame, c)); };
        return along(0) & along(1) & (end[2] <= highest_end);
    };
    for (std::size_t i = 0; i < rays.count; i += lane_count) {
        TerrainEnds ends{load_places<3>(map.frame, rays.from, i, rays.count),
                         load_places<3>(map.frame, rays.to, i, rays.count)};
        block.moving[0][i / lane_count] = to_bits(unequal(ends.low[0], ends.high[0]));
        block.moving[1][i / lane_count] = to_bits(unequal(ends.low[1], ends.high[1]));
        const std::uint32_t outside = to_bits(is_inside(ends.low) & is_inside(ends.high)) ^ all_lanes;
        if (SIGHTLANE_RARELY(outside != 0)) {
            store_ends(block, i, ends);
            pull_onto_grid(shared_map.frame, rays, i, outside, block);
            ends = load_ends(block, i);
        }
        ends = lower_first(ends.low, ends.high);
        store_ends(block, i, ends);
    }
}

/// The lines that a ray crosses, as whole numbers. There are none if `first > last`.
struct LineSpan {
    Float first, last;
};

SIGHTLANE_INLINE LineSpan lines_between(Float u0, Float u1) {
    const Float least = min(u0, u1), below = whole_part(least);
    return {below + select(below < least, Float(1.0F), Float(0.0F)), whole_part(max(u0, u1))};
}

SIGHTLANE_INLINE void queue_crossing_rays(const TerrainBlock& block, std::size_t count, int axis,
                                          TerrainQueue& queue) {
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Float u0 = load(block.low[axis] + i), u1 = load(block.high[axis] + i);
        const Float v0 = load(block.low[1 - axis] + i), h0 = load(block.low[2] + i);
        LineSpan lines = lines_between(u0, u1);
        const Bool crosses = (lines.first <= lines.last) & unequal(load(block.open + i), 0U);
        queue.push({{as_bits(u0), as_bits(u1), as_bits(v0), as_bits(load(block.high[1 - axis] + i) - v0),
                     as_bits(h0), as_bits(load(block.high[2] + i) - h0),
                     lane_indices() + static_cast<std::uint32_t>(i)}},
                   to_bits(crosses) & block.moving[axis][i / lane_count]);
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
/// It can pass `last_v` by a rounding.
SIGHTLANE_INLINE void find_crossings(TerrainRays rays, float lines_done, std::uint32_t stride, float last_v,
                                     Crossings& crossings) {
    const auto field = [&](TerrainField f) { return as_float(rays.fields[f]); };
    LineSpan span = lines_between(field(low_u), field(high_u));
    const Float first = span.first + lines_done, difference = field(high_u) - field(low_u);
    const Float delta_u = select(equal(difference, 0.0F), Float(1.0F), difference);
    // A lane with no ray has only line 0.
    const Float first_line = min(first, span.last);
    const Int first_point = times(truncate(first_line), stride);
    SIGHTLANE_UNROLL(4)
    for (std::uint32_t k = 0; k < lines_a_round; ++k) {
        const Bool crossed = first + static_cast<float>(k) <= span.last;
        const Float line =
            k == 0 ? first_line
                   : first_line + as_float(only_in(crossed, as_bits(Float(static_cast<float>(k)))));
        const Float t = (line - field(low_u)) / delta_u;
        const Float v = min(field(low_v) + t * field(delta_v), last_v);
        store(crossings.point[k], first_point + only_in(crossed, k * stride) + truncate(v));
        crossings.fraction[k] = v - whole_part(v);
        crossings.height[k] = field(low_h) + t * field(delta_h);
    }
    crossings.going_on = to_bits(first + float{lines_a_round} <= span.last);
}

SIGHTLANE_INLINE Bool is_under(const float* heights, const Crossings& crossings) {
    Bool under = no_lanes();
    SIGHTLANE_UNROLL(4)
    for (std::uint32_t k = 0; k < lines_a_round; ++k) {
        Vec<2> ground = look_up_two(heights, crossings.point[k]);
        under = under | (crossings.height[k] < ground[0] + crossings.fraction[k] * (ground[1] - ground[0]));
    }
    return under;
}

SIGHTLANE_LOOP void cross_lines(const TerrainMap& map, std::size_t ray_count, int axis, TerrainBlock& block) {
    const TerrainLines lines = map.across[axis];
    const float last_v = last_point(map.frame, 1 - axis);
    TerrainQueue queue;
    queue_crossing_rays(block, ray_count, axis, queue);
    std::uint32_t blocked[max_rays + max_lanes];
    std::size_t blocked_count = 0;
    for (float done = 0; const std::size_t count = queue.turn(); done += lines_a_round) {
        for (std::size_t first = 0; first < count; first += batch_rays) {
            const std::size_t vectors = vectors_in_batch(first, count);
            Crossings batch[batch_vectors];
            for (std::size_t k = 0; k < vectors; ++k)
                find_crossings(queue.read(first + k * lane_count), done, lines.stride, last_v, batch[k]);
            for (std::size_t k = 0; k < vectors; ++k)
                batch[k].under = to_bits(is_under(lines.heights, batch[k]));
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

SIGHTLANE_LOOP void block_by_terrain(const TerrainMap& map, const RayArrays& rays) {
    assert(rays.count <= max_rays && map.frame.size[0] >= 2 && map.frame.size[1] >= 2);
    TerrainBlock block;
    place_ends(map, rays, block);
    block_buried_ends(map, rays.count, block);
    cross_lines(map, rays.count, 0, block);
    cross_lines(map, rays.count, 1, block);
    for (std::size_t i = 0; i < rays.count; i += lane_count)
        mark_blocked(rays, i, to_bits(equal(load(block.open + i), 0U)) & lanes_in_use(i, rays.count));
}

} // namespace
} // namespace sightlane::kernels
