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
    SIGHTLANE_INLINE Reach(const Sight<D>& sight, Float k, float margin)
        : forward_(unit(sight.forward)), side_(cone_side(k)), range_(sight.range),
          around_(min(sight.near_radius, sight.range) * (1 + slack)),
          margin_(margin * (1 + slack) + 0x1p-126F) {}

    /// Towards minus and towards plus.
    SIGHTLANE_INLINE Vec<2> along(int axis) const {
        const Float ahead = forward_[axis];
        const Float across = sqrt(max(0.0F, 1.0F - square(ahead))) * side_[1];
        const auto one_way = [&](Float cosine) {
            const Float share = select(cosine >= side_[0], 1.0F, cosine * side_[0] + across) + slack;
            return max(select(share > 0.0F, share * range_, 0.0F), around_) + margin_;
        };
        return {one_way(-ahead), one_way(ahead)};
    }

private:
    /// The vision test may err by 1e-6 in the cosine, which for a narrow cone is 1.5e-3 of the range
    /// sideways, and the root above by 7e-4. A box without slack loses targets on the edge.
    static constexpr float slack = 0x1p-7F;

    Vec<D> forward_;
    Vec<2> side_;
    Float range_, around_, margin_;
};

template <int D>
SIGHTLANE_LOOP void aim(const Grid& grid, const Call& call, bool shaped, Aims& aims) {
    aims.screenable = !shaped;
    for (std::size_t i = 0; i < call.count; i += lane_count) {
        const std::size_t count = lanes_left(i, call.count);
        const auto keep = [&](Float value, int field) { store(aims.fields[field] + i, value); };
        auto eye = load_part<Vec<D>>(call, 0, i, count);
        auto forward = load_part<Vec<D>>(call, 1, i, count);
        Cone cone = unpack_cone(load_part<Vec<3>>(call, 2, i, count));
        Guard guard = Guard::careful();
        Sight<D> sight = make_sight(guard, eye, forward, cone);
        const Bool present = less_signed(lane_indices(), static_cast<std::uint32_t>(count));
        const Bool awake = present & is_finite(eye) & equal(sight.range, sight.range);
        if (shaped) {
            View<D> view = make_view(guard, sight, cone, load_part<Float>(call, 3, i, count),
                                     load_part<Vec<3>>(call, 4, i, count));
            visit_fields(view, keep);
        } else {
            Screen<D> screen = make_screen(eye, forward, cone);
            visit_fields(sight, keep);
            visit_fields(screen, keep);
            if (any(awake & !(screen.doubt < infinity)))
                aims.screenable = false;
        }

        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < 3; ++c) {
            store(aims.first_cell[c] + i, Int(0U));
            store(aims.cells[c] + i, select(awake, Int(1U), 0U));
        }
        if (grid.cell_count == 1)
            continue;
        Reach<D> reach(sight, cone.k, grid.margin);
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c) {
            const GridAxis& axis = grid.axes[c];
            if (axis.mask == 0)
                continue;
            Vec<2> far = reach.along(c);
            const Int first = cell_of(axis, eye[c] - far[0]);
            const Int more = cell_of(axis, eye[c] + far[1]) - first;
            const Bool partial = equal(more & ~axis.mask, 0U);
            store(aims.first_cell[c] + i, select(partial, first & axis.mask, 0U));
            store(aims.cells[c] + i, select(awake, select(partial, more, axis.mask) + 1U, 0U));
        }
    }
}

} // namespace
} // namespace sightlane::kernels
