// From coordinates to cells.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/perception/table.hpp"

namespace sightlane::kernels {
namespace {

/// Never falls as `x` rises, so a box of cells holds every point of the box that it was made from. Past the
/// limit it counts floats, which needs no origin or clamp however far the world reaches.
SIGHTLANE_INLINE Int cell_of(const GridAxis& axis, Float x) {
    const Float inner = min(abs(x), axis.limit);
    const Int cell = truncate(inner * axis.cells_per_unit) + (as_bits(abs(x)) - as_bits(inner));
    return select(x < 0.0F, cell ^ ~0U, cell);
}

template <int D>
SIGHTLANE_LOOP void cell_keys(const Grid& shared_grid, const Call& call, std::uint32_t* keys) {
    const Grid grid = shared_grid;
    for (std::size_t i = 0; i < call.count; i += lane_count) {
        const std::size_t count = lanes_left(i, call.count);
        auto position = load_part<Vec<D>>(call, 0, i, count);
        const auto radius = load_part<Float>(call, 1, i, count);
        Int key = 0U;
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c)
            if (grid.axes[c].mask != 0)
                key = key | (cell_of(grid.axes[c], position[c]) & grid.axes[c].mask) << grid.axes[c].shift;
        key = select(radius > grid.padding, grid.cell_count, key);
        const Bool seeable = is_finite(position) & (radius >= 0.0F) & (radius < infinity);
        store(keys + i, select(seeable, key, grid.cell_count + 1));
    }
}

} // namespace
} // namespace sightlane::kernels
