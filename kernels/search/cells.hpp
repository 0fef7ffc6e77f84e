// From coordinates to a grid's cells: the key of each target, and each observer's box and its probes.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/math/clamps.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/search/fields.hpp"
#include "kernels/search/queue.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP Interval finite_bounds(const float* values, std::size_t count) {
    Float low = infinity;
    Float high = -infinity;
    const auto widen = [&](Float value) {
        // An infinity becomes NaN, which `min` and `max` pass over.
        const Float finite = value + (value - value);
        low = min(finite, low);
        high = max(finite, high);
    };
    if (count < lane_count) {
        for (std::size_t i = 0; i < count; ++i)
            widen(values[i]);
    } else {
        for (std::size_t i = 0; i + lane_count < count; i += lane_count)
            widen(load(values + i));
        widen(load(values + count - lane_count));
    }
    return {least_lane(low), 0.0F - least_lane(-high)};
}

/// Never falls as `x` rises, so a box of cells holds every point of the box that it was made from. Past the
/// limit it counts floats, which needs no clamp however far the world reaches.
SIGHTLANE_INLINE Int cell_of(const GridAxis& axis, Float x) {
    const Float inner = min(abs(x), axis.limit);
    const Int cell = truncate(inner * axis.cells_per_unit) + (as_bits(abs(x)) - as_bits(inner));
    return select(x < 0.0F, cell ^ ~0U, cell);
}

/// Keys count from the lowest corner of the bounds, so that a grid which holds them all does not wrap.
template <int D>
SIGHTLANE_INLINE Int origin_of(const Grid& grid) {
    Int origin = 0U;
    for (int c = 0; c < D; ++c)
        origin = origin + times(cell_of(grid.axes[c], grid.axes[c].bounds.low), grid.axes[c].stride);
    return origin;
}

template <int D>
SIGHTLANE_INLINE Int key_of(const Grid& grid, Int origin, Vec<D> position) {
    Int sum = Int(0U) - origin;
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c)
        if (grid.axes[c].stride != 0)
            sum = sum + times(cell_of(grid.axes[c], position[c]), grid.axes[c].stride);
    return (sum & (grid.cell_count - 1)) + grid.first_key;
}

template <int D>
SIGHTLANE_LOOP void cell_keys(const Grids& shared, const Call& call, std::uint32_t* keys) {
    const Grids grids = shared;
    const Int fine_origin = origin_of<D>(grids.fine);
    const Int coarse_origin = origin_of<D>(grids.coarse);
    for (std::size_t i = 0; i < call.count; i += lane_count) {
        const std::size_t count = lanes_left(i, call.count);
        auto position = load_part<Vec<D>>(call, 0, i, count);
        const auto radius = load_part<Float>(call, 1, i, count);
        Int key = key_of(grids.fine, fine_origin, position);
        if (const Bool oversized = radius > grids.fine.padding; any(oversized))
            key = select(oversized, key_of(grids.coarse, coarse_origin, position), key);
        const Bool seeable = is_finite(position) & (radius >= 0.0F) & (radius < infinity);
        store(keys + i, select(seeable, key, grids.unseeable_key));
    }
}

/// How far the observers at `i` see along an axis: towards minus, and towards plus.
SIGHTLANE_INLINE Vec<2> reach_along(const ObserverBlock& block, std::size_t i, int axis) {
    Vec<2> side = load_observers<2>(block.side, i);
    const Float ahead = load(block.heading[axis] + i);
    const Float across = sqrt(max(0.0F, 1.0F - square(ahead))) * side[1];
    const auto one_way = [&](Float cosine) {
        const Float share = select(cosine >= side[0], 1.0F, cosine * side[0] + across) + reach_slack;
        return max(share * load(block.reach_ahead + i), load(block.reach_round + i));
    };
    return {one_way(-ahead), one_way(ahead)};
}

/// The part of an axis that the observers at `i` could see a target in.
SIGHTLANE_INLINE Vec<2> visible_part(const Grid& grid, const ObserverBlock& block, std::size_t i, int axis,
                                     Vec<2> reach) {
    const Float padding = grid.padding * (1 + reach_slack) + 0x1p-126F;
    const Float eye = load(block.eye[axis] + i);
    const Interval bounds = grid.axes[axis].bounds;
    return {max(eye - (reach[0] + padding), bounds.low), min(eye + (reach[1] + padding), bounds.high)};
}

SIGHTLANE_INLINE void store_row_keys(const Grid& grid, Boxes& boxes, std::size_t i, Int corner) {
    const std::uint32_t row_stride = grid.axes[grid.order[1]].stride;
    const Int width = load(boxes.cells[grid.order[0]] + i);
    const Int rows = load(boxes.cells[grid.order[1]] + i);
    Bool unusual = less_signed(usual_rows, rows) | less_signed(1U, load(boxes.cells[grid.order[2]] + i)) |
                   less_signed(row_stride != 0 ? row_stride : grid.cell_count, width);
    Int first[usual_rows], end[usual_rows];
    SIGHTLANE_UNROLL(3)
    for (std::uint32_t row = 0; row < usual_rows; ++row) {
        const Bool used = less_signed(row, rows);
        first[row] = select(used, corner + row * row_stride, 0U);
        end[row] = select(used, first[row] + width, 0U);
        unusual = unusual | less_signed(grid.cell_count, end[row]);
    }
    const Int first_key = grid.first_key;
    SIGHTLANE_UNROLL(3)
    for (std::uint32_t row = 0; row < usual_rows; ++row) {
        store(boxes.row_keys[row][0] + i, first_key + select(unusual, Int(0U), first[row]));
        store(boxes.row_keys[row][1] + i,
              first_key + select(unusual, Int(row == 0 ? grid.cell_count : 0U), end[row]));
    }
}

/// An axis at a time: several short loops overlap better than one long one.
template <int D>
SIGHTLANE_LOOP void find_boxes(const Grid& shared, const ObserverBlock& block, Boxes& boxes) {
    const Grid grid = shared;
    const std::size_t count = block.count;
    const std::uint32_t mask = grid.cell_count - 1;
    alignas(64) std::uint32_t sees_some[block_size];
    for (std::size_t i = 0; i < count; i += lane_count) {
        store(sees_some + i, load(block.sees_layers + i));
        store(boxes.corner + i, Int(0U));
        store(boxes.cells[2] + i, Int(1U));
    }
    for (int c = 0; c < D; ++c) {
        const GridAxis axis = grid.axes[c];
        const auto narrow_to = [&](std::size_t i, Vec<2> part) {
            store(sees_some + i, select(part[0] <= part[1], load(sees_some + i), 0U));
        };
        if (axis.stride == 0) {
            for (std::size_t i = 0; i < count; i += lane_count) {
                const Float reach = load(block.cone[1] + i) * (1 + reach_slack);
                narrow_to(i, visible_part(grid, block, i, c, {reach, reach}));
                store(boxes.cells[c] + i, Int(1U));
            }
            continue;
        }
        const Int origin = cell_of(axis, axis.bounds.low);
        alignas(64) ObserverBlock::Floats parts[2];
        for (std::size_t i = 0; i < count; i += lane_count)
            store_observers(parts, i, reach_along(block, i, c));
        for (std::size_t i = 0; i < count; i += lane_count) {
            Vec<2> part = visible_part(grid, block, i, c, load_observers<2>(parts, i));
            narrow_to(i, part);
            const Int first = cell_of(axis, part[0]);
            const Int more = cell_of(axis, part[1]) - first;
            store(boxes.cells[c] + i, select(equal(more & ~mask, 0U), more, mask) + 1U);
            store(boxes.corner + i, (load(boxes.corner + i) + times(first - origin, axis.stride)) & mask);
        }
    }
    for (std::size_t i = 0; i < count; i += lane_count) {
        const Bool blind = equal(load(sees_some + i), 0U);
        SIGHTLANE_UNROLL(3)
        for (std::uint32_t* const cells : boxes.cells)
            store(cells + i, select(blind, Int(0U), load(cells + i)));
        store_row_keys(grid, boxes, i, load(boxes.corner + i));
    }
}

/// It takes no branch that depends on a usual box.
SIGHTLANE_LOOP std::size_t queue_usual_boxes(const Boxes& boxes, const std::uint32_t* starts,
                                             std::size_t observer, std::size_t end, std::size_t queue_size,
                                             Probes& probes, std::uint32_t* probe_ends) {
    std::size_t at = probes.count;
    for (; observer < end; ++observer) {
        std::uint32_t first[usual_rows];
        std::uint32_t length[usual_rows];
        std::uint32_t all_lengths = 0;
        SIGHTLANE_UNROLL(3)
        for (std::size_t row = 0; row < usual_rows; ++row) {
            first[row] = starts[boxes.row_keys[row][0][observer]];
            length[row] = starts[boxes.row_keys[row][1][observer]] - first[row];
            all_lengths |= length[row];
        }
        if (all_lengths >= short_run) [[unlikely]]
            break;
        std::size_t after = at;
        SIGHTLANE_UNROLL(3)
        for (std::size_t row = 0; row < usual_rows; ++row)
            after =
                queue_short_run(probes, after, static_cast<std::uint32_t>(observer), first[row], length[row]);
        if (after > queue_size) [[unlikely]]
            break;
        probe_ends[observer] = static_cast<std::uint32_t>(at = after);
    }
    probes.count = at;
    return observer;
}

} // namespace
} // namespace sightlane::kernels
