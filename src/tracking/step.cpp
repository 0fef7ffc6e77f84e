#include "src/tracking/step.hpp"

#include "kernels/batch/geometry.hpp"
#include "kernels/batch/vision.hpp"
#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

void bind_all(kernels::Call& call, std::initializer_list<Input<float>> inputs) {
    unsigned index = 0;
    for (const Input<float>& input : inputs)
        bind(call, index++, input, 0);
}

void run(kernels::Loop kernel, kernels::Call& call, std::size_t count) {
    call.count = count;
    kernel(call);
}

} // namespace

BlockStep::BlockStep(const Update& update, std::uint32_t* urgency) noexcept
    : update_(update), all_urgency_(urgency) {
    const pairs::Scene& scene = update.scene;
    const Input<float> eye = block.of_observer(scene.eye);
    const Input<float> forward = block.of_observer(scene.forward);
    const Input<float> position = block.of_target(scene.position);

    bind_all(visibility_call_, {eye, forward, block.of_observer(scene.cone), position,
                                block.of_target(components_of(update.frame.visibility_factor))});
    visibility_call_.outputs[0] = visibility_;
    bind_all(distance_call_, {eye, position});
    distance_call_.outputs[0] = distance_squared_;

    if (update.frame.gain_cone) {
        const Input<float> cone = block.of_observer(components_of(*update.frame.gain_cone));
        if (scene.shaped)
            bind_all(gain_call_,
                     {eye, forward, cone, position, block.of_target(scene.radius),
                      block.of_observer(scene.vertical_fov_degrees), block.of_observer(scene.up)});
        else
            bind_all(gain_call_, {eye, forward, cone, position});
    }
    gain_call_.mask = in_gain_cone_;
    std::fill_n(in_gain_cone_, capacity / 64, ~std::uint64_t{0});
}

void BlockStep::gather_states() noexcept {
    const std::uint32_t* state = update_.former.state.data();
    const float* meter = update_.former.meter.data();
    for (std::size_t i = 0; i < block.size(); ++i) {
        state_[i] = state[source[i]];
        meter_[i] = meter[source[i]];
    }
    // Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
    if (update_.next.has_occlusion() && !update_.former.has_occlusion())
        for (std::size_t i = 0; i < block.size(); ++i)
            if ((state_[i] & kernels::pair_state::seen) == 0)
                state_[i] &= ~kernels::pair_state::clear;
}

void BlockStep::finish(std::size_t first) noexcept {
    const std::size_t count = block.size();
    assert(count != 0 && first + count <= update_.next.pair_count());
    const auto& vision = active(kernels::vision_tables);
    const auto& geometry = active(kernels::geometry_tables);
    const bool flat = update_.scene.dimension == 2;
    const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
    block.gather_targets();
    gather_states();
    if (update_.frame.gain_cone)
        run(!update_.scene.shaped ? (flat ? vision.in2.in_cone.loop : vision.in3.in_cone.loop)
                                  : (flat ? vision.in2.in_view.loop : vision.in3.in_view.loop),
            gain_call_, count);
    run(flat ? vision.in2.visibility.loop : vision.in3.visibility.loop, visibility_call_, count);
    if (update_.rationed)
        run(flat ? geometry.in2.distance_squared.loop : geometry.in3.distance_squared.loop, distance_call_,
            count);
    tracking.step({count, update_.rules, in_gain_cone_, visibility_,
                   update_.rationed ? distance_squared_ : nullptr, state_, meter_, urgency_});

    const Frame& next = update_.next;
    // GCC would expand a memcpy of bounded size to `rep movs`, which is slow to start.
    const auto store = [&](const auto* from, auto* to) { std::copy_n(from, count, to + first); };
    store(block.targets(), next.target.data());
    store(state_, next.state.data());
    store(meter_, next.meter.data());
    store(visibility_, next.visibility.data());
    if (update_.rationed)
        store(urgency_, all_urgency_);
    block.clear();
}

} // namespace sightlane::tracking
