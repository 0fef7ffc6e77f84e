// How well each pair in view is seen, whether it may be kept or gained, and how soon it needs a ray.
#pragma once

#include "kernels/formulas/view.hpp"
#include "kernels/formulas/visibility.hpp"
#include "kernels/tracking/step.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int look(const PairRules& rules, Int old, Bool needs_ray, Bool in_gain_cone,
                          Float visibility) {
    using namespace pair_state;
    const Int state = select(needs_ray, old, (old & ~blocked) | clear);
    const Bool keeps = has(state, clear) & (visibility >= rules.min_visibility);
    const Bool gains = keeps & in_gain_cone & equal(state & barred, 0U);
    return ((state & (barred - 1)) + bit_if(!has(state, age), 1U)) | bit_if(keeps, may_keep) |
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

/// Where a block's outcome goes. Every eye is at the origin, and every target at its offset.
template <int D>
struct Looks {
    SIGHTLANE_INLINE static Vec<D> origin() {
        return each<D>([](int /*axis*/) { return Float(0.0F); });
    }

    SIGHTLANE_INLINE void put(std::size_t i, Float visibility, Bool in_gain_cone,
                              Float distance_squared) const {
        store(visibilities + i, visibility);
        if (urgencies == nullptr)
            return store(block.state + i,
                         look(rules, load(block.state + i), no_lanes(), in_gain_cone, visibility));
        const Bool apart = distance_squared > 0.0F;
        const Int state = look(rules, load(block.state + i), apart, in_gain_cone, visibility);
        store(block.state + i, state);
        store(urgencies + i, select(apart, urgency(rules, state, distance_squared), Int(needs_no_ray)));
    }

    PairRules rules;
    PairBlock& block;
    float* visibilities;
    std::uint32_t* urgencies;
};

/// For one cone and no shapes, where every pair in view is one that `visibility` sees too. It returns where
/// it stopped: at the first vector that needs a rare path.
template <int D, bool factored>
SIGHTLANE_LOOP std::size_t look_plainly(const Looks<D>& given_looks, const Upcoming& upcoming) {
    const Looks<D> looks = given_looks;
    const PairBlock& block = looks.block;
    Cone cone = unpack_cone(load_columns<3>(block.cone, 0));
    Cone gain_cone = unpack_cone(load_columns<3>(block.gain_cone, 0));
    std::size_t i = 0;
    for (const std::size_t count = block.count; i < count; i += lane_count) {
        if (i % short_row == 0)
            prefetch(upcoming, i);
        Guard guard = Guard::strict();
        Vec<D> forward = in_registers(load_columns<D>(block.forward, i));
        Vec<D> offset = in_registers(load_columns<D>(block.offset, i));
        Float visibility =
            visibility_within(guard, make_sight(guard, looks.origin(), forward, cone), cone, offset,
                              factored ? load(block.factor + i) : 1.0F, looks.rules.edge_visibility);
        if constexpr (factored)
            visibility = visibility * fraction(load(block.cone_factor + i));
        const Bool in_gain_cone = sees(guard, make_sight(guard, looks.origin(), forward, gain_cone), offset);
        if (guard.tripped()) [[unlikely]]
            break;
        looks.put(i, visibility, in_gain_cone, length_squared(offset));
    }
    return i;
}

template <int D>
SIGHTLANE_LOOP void look_carefully(const Looks<D>& given_looks, std::size_t first, const Upcoming& upcoming) {
    const Looks<D> looks = given_looks;
    const PairBlock& block = looks.block;
    for (std::size_t i = first, count = block.count; i < count; i += lane_count) {
        if (i % short_row == 0)
            prefetch(upcoming, i);
        Guard guard = Guard::careful();
        Vec<D> forward = load_columns<D>(block.forward, i);
        Vec<D> offset = load_columns<D>(block.offset, i);
        Vec<3> gain_cone = load_columns<3>(block.gain_cone, i);
        const Float amount = visibility(guard, looks.origin(), forward, load_columns<3>(block.cone, i),
                                        offset, load(block.factor + i), looks.rules.edge_visibility);
        Bool in_gain_cone = !no_lanes();
        if (block.has_gain_cone && block.shaped)
            in_gain_cone = in_view(guard, looks.origin(), forward, gain_cone, offset, load(block.radius + i),
                                   load(block.vertical_fov_degrees + i), load_columns<3>(block.up, i));
        else if (block.has_gain_cone)
            in_gain_cone = in_cone(guard, looks.origin(), forward, gain_cone, offset);
        looks.put(i, amount * fraction(load(block.cone_factor + i)), in_gain_cone, length_squared(offset));
    }
}

template <int D>
SIGHTLANE_LOOP void look_at_pairs(const PairRules& rules, PairBlock& block, const float* positions,
                                  float* visibility, std::uint32_t* urgency, const Upcoming& upcoming) {
    // A loop of its own, so that the formulas do not wait for the loads.
    for (std::size_t i = 0, count = block.count; i < count; i += lane_count) {
        Vec<4> position = look_up_four(positions, block.target + i, 3);
        SIGHTLANE_UNROLL(3)
        for (int c = 0; c < D; ++c)
            store(block.offset[c] + i, position[c] - load(block.eye[c] + i));
    }
    const Looks<D> looks{rules, block, visibility, urgency};
    std::size_t done = 0;
    if (block.one_cone && !block.shaped)
        done =
            block.factored ? look_plainly<D, true>(looks, upcoming) : look_plainly<D, false>(looks, upcoming);
    if (done < block.count)
        look_carefully(looks, done, upcoming);
}

} // namespace
} // namespace sightlane::kernels
