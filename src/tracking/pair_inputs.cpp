#include "src/tracking/pair_inputs.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {

using kernels::PairBlock;

PairInputs::PairInputs(const Draft& draft, const Frame& frame, PairBlock& block) noexcept
    : frame_(frame), block_(block) {
    const scene::Scene& scene = draft.scene;
    const TrackingFrame& given = draft.given;
    const auto is_one = [](const FloatIn& factor) { return factor.is_single() && factor.value() == 1.0F; };
    block.has_gain_cone = given.gain_cone.has_value();
    block.one_cone = scene.cone.single && (!given.gain_cone || given.gain_cone->is_single());
    block.factored = !is_one(given.visibility_factor) || !is_one(given.cone_factor);
    block.shaped = scene.shaped;
    block.has_radii = scene.has_radii();

    add(of_observers_, scene.eye, block.inputs + PairBlock::eye);
    add(of_observers_, scene.forward, block.inputs + PairBlock::forward);
    add(of_observers_, scene.cone, block.inputs + PairBlock::cone);
    if (block.factored) {
        add(of_observers_, components_of(given.cone_factor), block.inputs + PairBlock::cone_factor);
        add(of_targets_, components_of(given.visibility_factor), &block.factor);
    }
    if (given.gain_cone)
        add(of_observers_, components_of(*given.gain_cone), block.inputs + PairBlock::gain_cone);
    if (block.has_gain_cone && block.shaped) {
        add(of_observers_, scene.vertical_fov_degrees, block.inputs + PairBlock::vertical_fov_degrees);
        add(of_observers_, scene.up, block.inputs + PairBlock::up);
    }
    if (block.shaped)
        add(of_targets_, scene.radius, &block.radius);
}

SIGHTLANE_INLINE void PairInputs::add(Columns& side, const Input<float>& input,
                                      PairBlock::Floats* columns) noexcept {
    const std::uint32_t used = std::min(frame_.pair_count(), PairBlock::capacity);
    for (int c = 0; c < input.width; ++c)
        if (input.single) {
            const float value = *input.arrays[c];
            const float four[] = {value, value, value, value};
            for (float* at = columns[c]; at < columns[c] + used; at += kernels::max_lanes)
                for (std::size_t lane = 0; lane < kernels::max_lanes; lane += 4)
                    std::memcpy(at + lane, four, sizeof four);
        } else {
            side.arrays[side.count] = input.arrays[c];
            side.columns[side.count++] = columns + c;
        }
}

void PairInputs::fill(std::uint32_t first_pair) const noexcept {
    const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
    const auto gather = [&](const Columns& side, const std::uint32_t* indices) {
        for (std::size_t c = 0; c < side.count; ++c)
            tracking.gather(side.arrays[c], indices, block_.count, *side.columns[c]);
    };
    gather(of_targets_, block_.target);
    if (!frame_.cone.empty())
        return gather(of_observers_, block_.cone_index);

    const std::uint32_t row = frame_.row_at(first_pair);
    const std::uint32_t coming_pair = std::min(first_pair + 2 * block_.count, frame_.pair_count() - 1);
    SIGHTLANE_PREFETCH(&frame_.milestones[coming_pair / Frame::milestone_spacing]);
    for (const std::uint32_t ahead : {48U, 64U}) {
        const std::uint32_t coming = std::min(row + ahead, frame_.row_count() - 1);
        SIGHTLANE_PREFETCH(&frame_.row_start[coming]);
        SIGHTLANE_PREFETCH(&frame_.row_observer[coming]);
    }
    const kernels::BlockRows rows{&frame_.row_start[row], &frame_.row_observer[row], first_pair,
                                  block_.count};
    const Columns& side = of_observers_;
    for (std::size_t first = 0; first < side.count; first += kernels::most_spread)
        tracking.spread[std::min(side.count - first, kernels::most_spread) - 1](side.arrays + first,
                                                                                side.columns + first, rows);
}

} // namespace sightlane::tracking
