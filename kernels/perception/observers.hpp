// Prepares a block of observers: their share of the vision test, and the cells that they could see into.
#pragma once

#include "kernels/perception/cells.hpp"
#include "kernels/perception/fields.hpp"

namespace sightlane::kernels {
namespace {

/// How far an observer sees, either way along each axis.
template <int D>
class Reach {
public:
    SIGHTLANE_INLINE Reach(const Sight<D>& sight, Float k, const Grid& grid)
        : forward_(unit(sight.forward)), side_(cone_side(k)),
          padding_(grid.padding * (1 + slack) + 0x1p-126F) {
        const Float range = min(sight.range, grid.search_radius + grid.padding);
        range_ = select(k > 1.0F, 0.0F, range);
        around_ = min(sight.near_radius, range) * (1 + slack);
    }

    /// Towards minus and towards plus.
    SIGHTLANE_INLINE Vec<2> along(int axis) const {
        const Float ahead = forward_[axis];
        const Float across = sqrt(max(0.0F, 1.0F - square(ahead))) * side_[1];
        const auto one_way = [&](Float cosine) {
            const Float share = select(cosine >= side_[0], 1.0F, cosine * side_[0] + across) + slack;
            return max(select(share > 0.0F, share * range_, 0.0F), around_) + padding_;
        };
        return {one_way(-ahead), one_way(ahead)};
    }

private:
    /// The vision test may err by 1e-6 in the cosine, which for a narrow cone is 1.5e-3 of the range
    /// sideways, and the root above by 7e-4. A box without slack loses targets on the edge.
    static constexpr float slack = 0x1p-7F;

    Vec<D> forward_;
    Vec<2> side_;
    Float padding_, range_, around_;
};

/// Stores the boxes of the observers at `i`. One that is not `awake` gets an empty box.
template <int D>
SIGHTLANE_INLINE void store_boxes(const Grid& grid, const Sight<D>& sight, Float k, Bool awake,
                                  ObserverBlock& block, std::size_t i) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < 3; ++c) {
        store(block.first_cell[c] + i, Int(0U));
        store(block.cells[c] + i, select(awake, Int(1U), 0U));
    }
    if (grid.cell_count == 1)
        return;
    Reach<D> reach(sight, k, grid);
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c) {
        const GridAxis& axis = grid.axes[c];
        if (axis.mask == 0)
            continue;
        Vec<2> far = reach.along(c);
        const Int first = cell_of(axis, sight.eye[c] - far[0]);
        const Int more = cell_of(axis, sight.eye[c] + far[1]) - first;
        const Bool partial = equal(more & ~axis.mask, 0U);
        store(block.first_cell[c] + i, select(partial, first & axis.mask, 0U));
        store(block.cells[c] + i, select(awake, select(partial, more, axis.mask) + 1U, 0U));
    }
}

SIGHTLANE_INLINE void store_row_keys(const Grid& grid, ObserverBlock& block, std::size_t i) {
    const auto first_cell = [&](int role) { return load(block.first_cell[grid.order[role]] + i); };
    const auto cells = [&](int role) { return load(block.cells[grid.order[role]] + i); };
    const GridAxis& across = grid.axes[grid.order[1]];
    const Int width = cells(0);
    const Int rows = cells(1);
    const Int first_row = first_cell(1);
    const Int corner = first_cell(0) | first_cell(2) << grid.axes[grid.order[2]].shift;
    const Bool unusual = less_signed(grid.axes[grid.order[0]].mask + 1, first_cell(0) + width) |
                         less_signed(usual_rows, rows) | less_signed(1U, cells(2));
    SIGHTLANE_UNROLL(3)
    for (std::uint32_t row = 0; row < usual_rows; ++row) {
        const Int first = corner | ((first_row + row) & across.mask) << across.shift;
        store(block.row_keys[row][0] + i, select(unusual, Int(0U), first));
        store(block.row_keys[row][1] + i,
              select(unusual, grid.cell_count + 2, select(less_signed(row, rows), first + width, first)));
    }
}

template <int D>
SIGHTLANE_LOOP void prepare_observers(const Grid& grid, const Call& call, bool shaped, ObserverBlock& block) {
    block.screenable = !shaped;
    for (std::size_t i = 0; i < call.count; i += lane_count) {
        const std::size_t count = lanes_left(i, call.count);
        const auto keep = [&](Float value, int field) { store(block.fields[field] + i, value); };
        auto eye = load_part<Vec<D>>(call, 0, i, count);
        auto forward = load_part<Vec<D>>(call, 1, i, count);
        Cone cone = unpack_cone(load_part<Vec<3>>(call, 2, i, count));
        Guard guard = Guard::careful();
        Sight<D> sight = make_sight(guard, eye, forward, cone);
        const Bool present = less_signed(lane_indices(), static_cast<std::uint32_t>(count));
        const Bool awake = present & is_finite(eye) & equal(sight.range, sight.range) &
                           unequal(load(block.sees_layers + i), 0U);
        if (shaped) {
            View<D> view = make_view(guard, sight, cone, load_part<Float>(call, 3, i, count),
                                     load_part<Vec<3>>(call, 4, i, count));
            visit_fields(view, keep);
        } else {
            Screen<D> screen = make_screen(eye, forward, cone);
            visit_fields(sight, keep);
            visit_fields(screen, keep);
            if (any(awake & !(screen.error_bound < infinity)))
                block.screenable = false;
        }
        store_boxes(grid, sight, cone.k, awake, block, i);
        store_row_keys(grid, block, i);
    }
}

} // namespace
} // namespace sightlane::kernels
