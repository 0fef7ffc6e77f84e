// How well each pair in view is seen, whether it may be kept or gained, and how soon it needs a ray. The work
// is cut into several short loops: one long one waits on its own latency.
#pragma once

#include "kernels/formulas/view.hpp"
#include "kernels/formulas/visibility.hpp"
#include "kernels/tracking/step.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int look(const PairRules& rules, Int old, Bool needs_ray, Float visibility) {
    using namespace pair_state;
    const Int state = select(needs_ray, old, (old & ~blocked) | clear);
    const Bool keeps = has(state, clear) & (visibility >= rules.min_visibility);
    const Bool gains = keeps & equal(state & barred, 0U);
    return ((state & (barred - 1)) + 1U + bit_if(has(state, age), ~0U)) | bit_if(keeps, may_keep) |
           bit_if(gains, may_gain);
}

/// Overdue pairs by age, then new ones by distance, then the rest by distance over age. A positive float's
/// bits rise with its value.
SIGHTLANE_INLINE Int urgency(const PairRules& rules, Int state, Float distance_squared) {
    const Int age = state & pair_state::age;
    const Bool asked = has(state, pair_state::asked);
    const Int nearness = as_bits(distance_squared / select(asked, square(to_float(age)), 1.0F)) >> 2;
    return select(less_signed(age, rules.overdue_age), nearness + select(asked, Int(2U << 29), Int(1U << 29)),
                  Int(pair_state::age) - age);
}

template <int D>
SIGHTLANE_INLINE Vec<D> load_columns(const PairBlock::Floats* columns, std::size_t i) {
    return each<D>([&](int c) { return load(columns[c] + i); });
}

/// Every eye is at the origin, and every target at its offset.
template <int D>
SIGHTLANE_INLINE Vec<D> origin() {
    return each<D>([](int /*axis*/) { return Float(0.0F); });
}

SIGHTLANE_INLINE void keep_bearing(PairBlock& block, std::size_t i, Bearing bearing, Bool in_gain_cone) {
    store(block.bearing[0] + i, bearing.by_distance);
    store(block.bearing[1] + i, bearing.inside);
    store(block.bearing[2] + i, bearing.span);
    store(block.bearing[3] + i, bearing.least_by_angle);
    store(block.outside + i, only_in(in_gain_cone, pair_state::barred) ^ pair_state::barred);
}

/// For one cone and no shapes, where every pair in view is one that `visibility` sees too. False if some pair
/// needs a rare path.
template <int D>
SIGHTLANE_LOOP bool take_bearings_plainly(PairBlock& block, float edge, const Upcoming& upcoming) {
    Cone cone = unpack_cone(load_columns<3>(block.inputs + PairBlock::cone, 0));
    Cone gain_cone = unpack_cone(load_columns<3>(block.inputs + PairBlock::gain_cone, 0));
    Guard guard = Guard::strict();
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        prefetch(upcoming, i);
        Vec<D> forward = in_registers(load_columns<D>(block.inputs + PairBlock::forward, i));
        Vec<D> offset = in_registers(load_columns<D>(block.offset, i));
        keep_bearing(block, i,
                     bearing_of(guard, make_sight(guard, origin<D>(), forward, cone), cone, offset, edge),
                     sees(guard, make_sight(guard, origin<D>(), forward, gain_cone), offset));
    }
    return !guard.tripped();
}

template <int D>
SIGHTLANE_LOOP void take_bearings(PairBlock& block, float edge, const Upcoming& upcoming) {
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        prefetch(upcoming, i);
        Guard guard = Guard::careful();
        Vec<D> forward = load_columns<D>(block.inputs + PairBlock::forward, i);
        Vec<D> offset = load_columns<D>(block.offset, i);
        Cone cone = unpack_cone(load_columns<3>(block.inputs + PairBlock::cone, i));
        Sight<D> sight = make_sight(guard, origin<D>(), forward, cone);
        Bearing bearing = bearing_of(guard, sight, cone, offset, edge);
        bearing.by_distance = select(sees(guard, sight, offset), bearing.by_distance, 0.0F);
        Bool in_gain_cone = !no_lanes();
        if (block.has_gain_cone && block.shaped)
            in_gain_cone = in_view(
                guard, origin<D>(), forward, load_columns<3>(block.inputs + PairBlock::gain_cone, i), offset,
                load(block.radius + i), load(block.inputs[PairBlock::vertical_fov_degrees] + i),
                load_columns<3>(block.inputs + PairBlock::up, i));
        else if (block.has_gain_cone)
            in_gain_cone = in_cone(guard, origin<D>(), forward,
                                   load_columns<3>(block.inputs + PairBlock::gain_cone, i), offset);
        keep_bearing(block, i, bearing, in_gain_cone);
    }
}

template <int D>
SIGHTLANE_LOOP void look_at_pairs(const PairRules& given_rules, PairBlock& block, const float* positions,
                                  float* visibility, std::uint32_t* urgencies, const Upcoming& upcoming) {
    const PairRules rules = given_rules;
    const std::size_t count = block.count;
    const auto each_vector = [&](auto visit) {
        for (std::size_t i = 0; i < count; i += lane_count)
            visit(i);
    };
    each_vector([&](std::size_t i) {
        Vec<4> position = look_up_four(positions, block.target + i, 3);
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c)
            store(block.offset[c] + i, position[c] - load(block.inputs[PairBlock::eye + c] + i));
    });
    if (!block.one_cone || block.shaped || !take_bearings_plainly<D>(block, rules.edge_visibility, upcoming))
        take_bearings<D>(block, rules.edge_visibility, upcoming);

    const auto visibility_of = [&, factored = block.factored](std::size_t i) {
        Vec<4> parts = load_columns<4>(block.bearing, i);
        Float amount = visibility_at({parts[0], parts[1], parts[2], parts[3]});
        if (factored)
            amount = amount * fraction(load(block.factor + i)) *
                     fraction(load(block.inputs[PairBlock::cone_factor] + i));
        store(visibility + i, amount);
        return amount;
    };
    const auto look_at = [&](std::size_t i, Bool needs_ray) {
        store(block.state + i,
              look(rules, load(block.state + i) | load(block.outside + i), needs_ray, visibility_of(i)));
    };
    if (urgencies == nullptr)
        return each_vector([&](std::size_t i) { look_at(i, no_lanes()); });
    each_vector(
        [&](std::size_t i) { store(block.offset[0] + i, length_squared(load_columns<D>(block.offset, i))); });
    const float* const squares = block.offset[0];
    each_vector([&](std::size_t i) { look_at(i, load(squares + i) > 0.0F); });
    each_vector([&](std::size_t i) {
        const Float squared = load(squares + i);
        store(urgencies + i,
              select(squared > 0.0F, urgency(rules, load(block.state + i), squared), Int(needs_no_ray)));
    });
}

} // namespace
} // namespace sightlane::kernels
