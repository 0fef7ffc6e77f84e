#include "src/tracking/stage.hpp"

#include "kernels/batch/geometry.hpp"
#include "kernels/batch/vision.hpp"
#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

void bind_all(kernels::Call& call, std::initializer_list<Input> inputs) {
    unsigned index = 0;
    for (const Input& input : inputs)
        bind(call, index++, input, 0);
}

/// A single value stays where it is.
Input staged(Input input, const float* array) {
    if (!input.single)
        input.arrays[0] = array;
    return input;
}

void run(kernels::Loop kernel, kernels::Call& call, std::size_t count) {
    call.count = count;
    kernel(call);
}

} // namespace

Stage::Stage(const Update& update, std::uint32_t* urgency) noexcept : update_(update), all_urgency_(urgency) {
    const Inputs& in = update.inputs;
    const Input eye = spread(in.eye);
    const Input forward = spread(in.forward);
    const Input position = Components<float, 3>{{position_[0], position_[1], position_[2]}, capacity, false};

    bind_all(visibility_call_,
             {eye, forward, spread(in.cone), position, staged(in.visibility_factor, factor_)});
    visibility_call_.outputs[0] = visibility_;
    bind_all(distance_call_, {eye, position});
    distance_call_.outputs[0] = distance_squared_;

    if (in.gain_test == GainTest::point)
        bind_all(gain_call_, {eye, forward, spread(in.gain_cone), position});
    if (in.gain_test == GainTest::view)
        bind_all(gain_call_, {eye, forward, spread(in.gain_cone), position, staged(in.radius, radius_),
                              spread(in.vertical_fov_degrees), spread(in.up)});
    gain_call_.mask = in_gain_cone_;
    std::fill_n(in_gain_cone_, capacity / 64, ~std::uint64_t{0});
}

Input Stage::spread(const Input& input) noexcept {
    Input result = input;
    for (int c = 0; c < input.width && !input.single; ++c) {
        spread_[spread_count_] = input.arrays[c];
        result.arrays[c] = by_observer_[spread_count_++];
    }
    return result;
}

void Stage::gather(std::size_t count) noexcept {
    const Spot* spots = update_.next.spots.data();
    const std::uint32_t* state = update_.former.state.data();
    const float* meter = update_.former.meter.data();
    for (std::size_t i = 0; i < count; ++i) {
        const Spot& spot = spots[target[i]];
        position_[0][i] = spot.position.x;
        position_[1][i] = spot.position.y;
        position_[2][i] = spot.position.z;
    }
    for (std::size_t i = 0; i < count; ++i) {
        state_[i] = state[source[i]];
        meter_[i] = meter[source[i]];
    }
    // Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
    if (update_.next.has_occlusion() && !update_.former.has_occlusion())
        for (std::size_t i = 0; i < count; ++i)
            if ((state_[i] & kernels::pair_state::seen) == 0)
                state_[i] &= ~kernels::pair_state::clear;
    const Inputs& in = update_.inputs;
    if (!in.visibility_factor.single)
        for (std::size_t i = 0; i < count; ++i)
            factor_[i] = spots[target[i]].visibility_factor;
    if (in.gain_test == GainTest::view && !in.radius.single)
        for (std::size_t i = 0; i < count; ++i)
            radius_[i] = in.radius.arrays[0][target[i]];
}

void Stage::finish(std::size_t first, std::size_t count) noexcept {
    const Inputs& in = update_.inputs;
    const auto& vision = active(kernels::vision_tables);
    const auto& geometry = active(kernels::geometry_tables);
    const bool flat = in.dimension == 2;
    const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
    gather(count);
    if (in.gain_test != GainTest::none)
        run(in.gain_test == GainTest::point ? (flat ? vision.in2.in_cone.loop : vision.in3.in_cone.loop)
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
    store(target, next.target.data());
    store(state_, next.state.data());
    store(meter_, next.meter.data());
    store(visibility_, next.visibility.data());
    if (update_.rationed)
        store(urgency_, all_urgency_);
}

} // namespace sightlane::tracking
