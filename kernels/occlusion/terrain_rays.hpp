// A block of rays against a height map, with a ray in each lane. The lines across x come first and then those
// across y. Each round takes the rays that are left over a few more lines.
#pragma once

#include "kernels/math/moves.hpp"
#include "kernels/math/shifts.hpp"
#include "kernels/occlusion/ground_queue.hpp"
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

/// For `place >= 0`.
SIGHTLANE_INLINE Float whole_part(Float place) { return to_float(truncate(place)); }

/// The heights at `index` and after it.
SIGHTLANE_INLINE Vec<2> load_neighbours(const float* heights, Int index) {
    alignas(Int) std::uint32_t indices[lane_count];
    store(indices, index);
    return load_apart<2>([&](std::size_t k) { return reinterpret_cast<const char*>(heights + indices[k]); });
}

/// Pulls the rays in `outside` onto the grid. One that misses it becomes a point above any ground.
SIGHTLANE_NOINLINE inline void pull_onto_grid(const GroundFrame& frame, const RayArrays& rays, std::size_t i,
                                              std::uint32_t outside, TerrainBlock& block) {
    const Interval box[] = {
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

SIGHTLANE_INLINE Bool is_buried(const TerrainMap& map, Vec<3> end) {
    const auto cell = [&](int c) { return truncate(min(end[c], last_point(map.frame, c) - 1)); };
    const TerrainLines& rows = map.across[1];
    const Int corner = times(cell(1), Int(rows.stride)) + cell(0);
    Vec<2> near = load_neighbours(rows.heights, corner);
    Vec<2> far = load_neighbours(rows.heights + rows.stride, corner);
    return end[2] < min(min(near[0], near[1]), min(far[0], far[1]));
}

/// Only the lower end is tested. If the higher one is buried, the ray goes down from it, and so either ends
/// buried in the same cell or leaves it under one of its sides.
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
        store(block.open + i, select(is_buried(map, ends.low), Int(0U), Int(1U)));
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

/// Whether the rays are under the ground at `line`, which each of them crosses.
///
/// Rounding is monotonic, so `t` is from 0 to 1, and `v` is not negative: `v1 - v0` rounds to at least `-v0`.
/// It can pass `last_v` by a rounding.
SIGHTLANE_INLINE Bool is_under(const TerrainLines& lines, float last_v, const TerrainRays& rays, Float line) {
    const auto field = [&](TerrainField f) { return as_float(rays.fields[f]); };
    const Float delta_u = field(high_u) - field(low_u);
    const Float t = (line - field(low_u)) / select(equal(delta_u, 0.0F), Float(1.0F), delta_u);
    const Float v = min(field(low_v) + t * field(delta_v), last_v);
    Vec<2> ground = load_neighbours(lines.heights, times(truncate(line), Int(lines.stride)) + truncate(v));
    return field(low_h) + t * field(delta_h) < ground[0] + (v - whole_part(v)) * (ground[1] - ground[0]);
}

SIGHTLANE_LOOP void cross_lines(const TerrainMap& map, std::size_t ray_count, int axis, TerrainBlock& block) {
    const TerrainLines lines = map.across[axis];
    const float last_v = last_point(map.frame, 1 - axis);
    TerrainQueue queue;
    queue_crossing_rays(block, ray_count, axis, queue);
    std::uint32_t blocked[max_rays + max_lanes];
    std::size_t blocked_count = 0;
    for (float done = 0; const std::size_t count = queue.turn(); done += lines_a_round) {
        for (std::size_t i = 0; i < count; i += lane_count) {
            TerrainRays rays = queue.read(i);
            LineSpan span = lines_between(as_float(rays.fields[low_u]), as_float(rays.fields[high_u]));
            Float line = span.first + done;
            Bool under = no_lanes();
            SIGHTLANE_UNROLL(4)
            for (std::uint32_t step = 0; step < lines_a_round; ++step, line = line + 1.0F)
                under = under | is_under(lines, last_v, rays, min(line, span.last));
            const std::uint32_t in_use = lanes_in_use(i, count), hit = to_bits(under) & in_use;
            blocked_count += store_packed(blocked + blocked_count, rays.fields[ray_index], hit);
            queue.push(rays, to_bits(line <= span.last) & (in_use ^ hit));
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
    cross_lines(map, rays.count, 0, block);
    cross_lines(map, rays.count, 1, block);
    for (std::size_t i = 0; i < rays.count; i += lane_count)
        mark_blocked(rays, i, to_bits(equal(load(block.open + i), 0U)) & lanes_in_use(i, rays.count));
}

} // namespace
} // namespace sightlane::kernels
