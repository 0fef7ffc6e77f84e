// How well each pair in view is seen, and whether it is in the gain cone.
#pragma once

#include "kernels/formulas/view.hpp"
#include "kernels/formulas/visibility.hpp"
#include "kernels/tracking/blocks.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Vec<D> load_columns(const PairBlock::Floats* columns, std::size_t i) {
    return each<D>([&](int c) { return load(columns[c] + i); });
}

/// Every eye is at the origin, and every target at its offset.
template <int D>
SIGHTLANE_INLINE Vec<D> origin() {
    return each<D>([](int /*axis*/) { return Float(0.0F); });
}

template <int D>
SIGHTLANE_INLINE void keep_place(PairBlock& block, std::size_t i, Vec<D> offset, Bool in_gain_cone) {
    store(block.distance_squared + i, dot(offset, offset));
    store(block.gainable + i, only_in(in_gain_cone, ~0U));
}

/// The packed gain cones. One with no near radius takes that of the observer's own cone.
SIGHTLANE_INLINE Vec<3> load_gain_cone(const PairBlock& block, std::size_t i, Cone own) {
    Vec<3> packed = load_columns<3>(block.inputs + PairBlock::gain_cone, i);
    return {packed[0], packed[1], select(equal(packed[2], 0.0F), own.near_radius, packed[2])};
}

/// For one cone and no shapes. False if some pair needs a rare path.
template <int D>
SIGHTLANE_LOOP bool look_plainly(PairBlock& block, float edge, float* visibility, Upcoming upcoming) {
    Cone cone = unpack_cone(load_columns<3>(block.inputs + PairBlock::cone, 0));
    Cone gain_cone = block.has_gain_cone ? unpack_cone(load_gain_cone(block, 0, cone)) : cone;
    Guard guard = Guard::strict();
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        Vec<D> forward = in_registers(load_columns<D>(block.inputs + PairBlock::forward, i));
        Vec<D> offset = in_registers(load_columns<D>(block.offset, i));
        store(visibility + i,
              visibility_in_view(guard, make_sight(guard, origin<D>(), forward, cone), cone, offset, edge));
        keep_place(block, i, offset, sees(guard, make_sight(guard, origin<D>(), forward, gain_cone), offset));
        prefetch<6>(upcoming, i);
    }
    return !guard.tripped();
}

template <int D>
SIGHTLANE_LOOP void look_carefully(PairBlock& block, float edge, float* visibility,
                                   const Upcoming& upcoming) {
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        prefetch<6>(upcoming, i);
        Guard guard = Guard::careful();
        Vec<D> forward = load_columns<D>(block.inputs + PairBlock::forward, i);
        Vec<D> offset = load_columns<D>(block.offset, i);
        Cone cone = unpack_cone(load_columns<3>(block.inputs + PairBlock::cone, i));
        Sight<D> sight = make_sight(guard, origin<D>(), forward, cone);
        if (block.has_radii)
            store(visibility + i,
                  visibility_in_view(guard, sight, cone, offset, edge, load(block.radius + i)));
        else
            store(visibility + i, visibility_in_view(guard, sight, cone, offset, edge));
        Bool in_gain_cone = !no_lanes();
        if (block.has_gain_cone && block.shaped)
            in_gain_cone =
                in_view(guard, origin<D>(), forward, load_gain_cone(block, i, cone), offset,
                        load(block.radius + i), load(block.inputs[PairBlock::vertical_fov_degrees] + i),
                        load_columns<3>(block.inputs + PairBlock::up, i));
        else if (block.has_gain_cone)
            in_gain_cone = in_cone(guard, origin<D>(), forward, load_gain_cone(block, i, cone), offset);
        keep_place(block, i, offset, in_gain_cone);
    }
}

template <int D>
SIGHTLANE_LOOP void look_at_pairs(PairBlock& block, const float* positions, float edge, float* visibility,
                                  const Upcoming& upcoming) {
    const std::size_t count = block.count;
    for (std::size_t i = 0; i < count; i += lane_count) {
        Vec<4> position = look_up_four(positions, block.target + i, 3);
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c)
            store(block.offset[c] + i, position[c] - load(block.inputs[PairBlock::eye + c] + i));
    }
    if (!block.one_cone || block.shaped || !look_plainly<D>(block, edge, visibility, upcoming))
        look_carefully<D>(block, edge, visibility, upcoming);
    for (std::size_t i = 0; block.factored && i < count; i += lane_count)
        store(visibility + i, load(visibility + i) * fraction(load(block.factor + i)) *
                                  fraction(load(block.inputs[PairBlock::cone_factor] + i)));
}

} // namespace
} // namespace sightlane::kernels
