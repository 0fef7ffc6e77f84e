// Prepares a block of observers: their share of the vision test, and how far they see.
#pragma once

#include "kernels/formulas/screen.hpp"
#include "kernels/search/fields.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP void prepare_cones(ObserverBlock& block) {
    for (std::size_t i = 0; i < block.count; i += lane_count) {
        Cone cone = unpack_cone(load_observers<3>(block.cone, i));
        // All round, the screen judges any range up to its own longest, and is unsure of all that lies
        // beyond.
        const Bool cut = (cone.k < -1.0F) & (cone.range > longest_screened_range);
        ScreenedCone screen =
            screened({cone.k, select(cut, longest_screened_range, cone.range), cone.near_radius});
        store(block.screen_range + i, screen.range);
        store(block.unsure_below + i, fill_lanes(cut, as_bits(screen.error_bound * -2.0F)));
        store_observers(block.side, i, cone_side(cone.k));
        store(block.reach_ahead + i, select(cone.k > 1.0F, 0.0F, cone.range));
        store(block.reach_round + i,
              select(cut, cone.range, min(screen.near_radius, cone.range)) * (1 + reach_slack));
        store(block.per_cosine + i, Root(screen.k).inverse());
        store(block.near_radius + i, screen.near_radius);
        store(block.error_bound + i, screen.error_bound);
    }
}

template <int D>
SIGHTLANE_LOOP void prepare_views(ObserverBlock& block) {
    for (std::size_t i = 0; i < block.count; i += lane_count) {
        Guard guard = Guard::careful();
        Cone cone = unpack_cone(load_observers<3>(block.cone, i));
        Sight<D> sight =
            make_sight(guard, load_observers<D>(block.eye, i), load_observers<D>(block.forward, i), cone);
        if (block.shaped)
            store_view(block, i,
                       make_view(guard, sight, cone, load(block.vertical_fov_degrees + i),
                                 load_observers<3>(block.up, i)));
        else
            store_view(block, i, sight);
    }
}

template <int D>
SIGHTLANE_LOOP void prepare_observers(ObserverBlock& block) {
    Bool beyond_the_screen = no_lanes();
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        Guard guard = Guard::careful();
        Scaled<D> forward = measure(guard, load_observers<D>(block.forward, i));
        // A zero forward stays zero, which leaves the screen the near radius alone, as it should.
        Vec<D> heading = direction_of(forward);
        store_observers(block.heading, i, heading);
        store_observers(block.screen_backward, i, heading * -load(block.per_cosine + i));

        const Bool can_see =
            forward.if_finite(is_finite(load_observers<D>(block.eye, i)) & (load(block.cone[1] + i) >= 0.0F));
        const Int sees_layers = select(can_see, load(block.sees_layers + i), 0U);
        store(block.sees_layers + i, sees_layers);
        beyond_the_screen =
            beyond_the_screen | (unequal(sees_layers, 0U) & equal(load(block.error_bound + i), infinity));
    }
    block.screenable = !block.shaped && !any(beyond_the_screen);
    if (!block.screenable)
        prepare_views<D>(block);
}

} // namespace
} // namespace sightlane::kernels
