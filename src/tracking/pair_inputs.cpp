#include "src/tracking/pair_inputs.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {

using kernels::PairBlock;

PairInputs::PairInputs(const Update& update, PairBlock& block) noexcept : update_(update), block_(block) {
    const pairs::Scene& scene = update.scene;
    const TrackingFrame& frame = update.frame;
    const Input<float> gain_cone = frame.gain_cone ? components_of(*frame.gain_cone) : scene.cone;
    const auto is_one = [](const FloatIn& factor) { return factor.is_single() && factor.value() == 1.0F; };
    block.has_gain_cone = frame.gain_cone.has_value();
    block.one_cone = scene.cone.single && gain_cone.single;
    block.factored = !is_one(frame.visibility_factor) || !is_one(frame.cone_factor);
    block.shaped = scene.shaped;

    add_vector(scene.eye, update.records.eyes, 3, block.inputs + PairBlock::eye);
    add_vector(scene.forward, update.records.forwards, scene.dimension, block.inputs + PairBlock::forward);
    add(of_observers_, scene.cone, block.inputs + PairBlock::cone);
    add(of_observers_, components_of(frame.cone_factor), block.inputs + PairBlock::cone_factor);
    add(of_targets_, components_of(frame.visibility_factor), &block.factor);
    if (block.has_gain_cone || block.one_cone)
        add(of_observers_, gain_cone, block.inputs + PairBlock::gain_cone);
    if (block.has_gain_cone && block.shaped) {
        add(of_observers_, scene.vertical_fov_degrees, block.inputs + PairBlock::vertical_fov_degrees);
        add(of_observers_, scene.up, block.inputs + PairBlock::up);
        add(of_targets_, scene.radius, &block.radius);
    }
}

void PairInputs::Columns::add(const float* array, std::size_t stride, PairBlock::Floats* column) noexcept {
    assert(count < most);
    arrays[count] = array;
    strides[count] = stride;
    columns[count++] = column;
}

void PairInputs::add(Columns& side, const Input<float>& input, PairBlock::Floats* columns) noexcept {
    const std::uint32_t used = std::min(update_.next.pair_count(), PairBlock::capacity) + kernels::max_lanes;
    for (int c = 0; c < input.width; ++c)
        if (input.single)
            std::fill_n(columns[c], used, input.at(c, 0));
        else
            side.add(input.arrays[c], 1, columns + c);
}

void PairInputs::add_vector(const Input<float>& input, const float* records, int stride,
                            PairBlock::Floats* columns) noexcept {
    // Groups take `gather`, which has no stride.
    if (records == nullptr || update_.observers.next().has_groups())
        return add(of_observers_, input, columns);
    for (int c = 0; c < input.width; ++c)
        of_observers_.add(records + c, static_cast<std::size_t>(stride), columns + c);
}

void PairInputs::fill(std::uint32_t first_slot) const noexcept {
    const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
    const auto gather = [&](const Columns& side, const std::uint32_t* indices) {
        for (std::size_t c = 0; c < side.count; ++c)
            tracking.gather(side.arrays[c], indices, block_.count, *side.columns[c]);
    };
    gather(of_targets_, block_.target);
    const Roster& observers = update_.observers.next();
    if (observers.has_groups())
        return gather(of_observers_, block_.cone_index);
    const std::uint32_t agent = update_.next.agent_at(first_slot);
    const std::uint32_t coming_slot = std::min(first_slot + 2 * block_.count, update_.next.pair_count() - 1);
    SIGHTLANE_PREFETCH(&update_.next.milestones[coming_slot / Frame::milestone_spacing]);
    for (const std::uint32_t ahead : {48U, 64U}) {
        const std::uint32_t coming = std::min(agent + ahead, observers.size() - 1);
        SIGHTLANE_PREFETCH(&update_.next.row_start[coming]);
        SIGHTLANE_PREFETCH(&observers.by_rank[coming]);
    }
    const kernels::BlockRows rows{&update_.next.row_start[agent], &observers.by_rank[agent], first_slot,
                                  block_.count};
    const Columns& side = of_observers_;
    for (std::size_t first = 0, count = 0; first < side.count; first += count) {
        for (count = 1; count < std::min(side.count - first, kernels::most_spread); ++count)
            if (side.columns[first + count] != side.columns[first + count - 1] + 1 ||
                side.strides[first + count] != side.strides[first])
                break;
        tracking.spread[count - 1](side.arrays + first, side.strides[first], side.columns[first], rows);
    }
}

} // namespace sightlane::tracking
