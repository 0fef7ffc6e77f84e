#include "src/tracking/step.hpp"

#include "kernels/batch/geometry.hpp"
#include "kernels/batch/vision.hpp"
#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/tracking/groups.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// One task's block of pairs, and the calls that run over it.
class BlockStep {
public:
    static constexpr std::uint32_t capacity = pairs::PairBlock::capacity;

    BlockStep(const Update& update, const StepLists& lists) noexcept
        : block_(lists.observers, lists.targets), update_(update), urgency_(lists.urgency.data()) {
        const pairs::Scene& scene = update.scene;
        const Input<float> eye = block_.of_observer(scene.eye);
        const Input<float> forward = block_.of_observer(scene.forward);
        const Input<float> position = block_.of_target(scene.position);
        const Components<float, 1> edge{{&update.options.edge_visibility}, 0, true};

        bind_all(visibility_call_, {eye, forward, block_.of_observer(scene.cone), position,
                                    block_.of_target(components_of(update.frame.visibility_factor)), edge});
        bind_all(distance_call_, {eye, position});
        distance_call_.outputs[0] = distance_squared_;

        if (update.frame.gain_cone) {
            const Input<float> cone = block_.of_observer(components_of(*update.frame.gain_cone));
            if (scene.shaped)
                bind_all(gain_call_,
                         {eye, forward, cone, position, block_.of_target(scene.radius),
                          block_.of_observer(scene.vertical_fov_degrees), block_.of_observer(scene.up)});
            else
                bind_all(gain_call_, {eye, forward, cone, position});
        }
        gain_call_.mask = in_gain_cone_;
        std::fill_n(in_gain_cone_, capacity / 64, ~std::uint64_t{0});

        const FloatIn& factor = update.frame.cone_factor;
        if (!factor.is_single()) {
            cone_factor_ = block_.of_observer(components_of(factor)).arrays[0];
        } else if (factor.value() != 1.0F) {
            std::fill_n(one_cone_factor_, capacity, factor.value());
            cone_factor_ = one_cone_factor_;
        }
    }

    void run(Slots slots) noexcept {
        const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
        const Frame& next = update_.next;
        const kernels::PairArrays pairs{slots.end - slots.first, next.state.data() + slots.first,
                                        next.meter.data() + slots.first,
                                        next.visibility.data() + slots.first};
        block_.fill(next.observer.data() + slots.first, next.target.data() + slots.first, pairs.count);
        visibility_call_.outputs[0] = pairs.visibility;
        if (update_.scene.dimension == 2)
            run_vision<2>(pairs.count);
        else
            run_vision<3>(pairs.count);
        const bool rays = next.has_occlusion();
        tracking.look(update_.rules, pairs,
                      {in_gain_cone_, cone_factor_, rays ? distance_squared_ : nullptr,
                       rays ? urgency_ + slots.first : nullptr});
        if (!update_.has_groups())
            tracking.step(update_.rules, pairs);
    }

private:
    static void bind_all(kernels::Call& call, std::initializer_list<Input<float>> inputs) noexcept {
        unsigned index = 0;
        for (const Input<float>& input : inputs)
            bind(call, index++, input, 0);
    }

    template <int D>
    void run_vision(std::size_t count) noexcept {
        const auto call = [&](kernels::Loop loop, kernels::Call& arguments) {
            arguments.count = count;
            loop(arguments);
        };
        const kernels::VisionKernels<D>& vision = active(kernels::vision_tables).in<D>();
        call(vision.visibility.loop, visibility_call_);
        if (update_.frame.gain_cone)
            call(update_.scene.shaped ? vision.in_view.loop : vision.in_cone.loop, gain_call_);
        if (update_.next.has_occlusion())
            call(active(kernels::geometry_tables).in<D>().distance_squared.loop, distance_call_);
    }

    pairs::PairBlock block_;
    alignas(64) float distance_squared_[capacity] = {};
    alignas(64) float one_cone_factor_[capacity];
    std::uint64_t in_gain_cone_[capacity / 64];
    const float* cone_factor_ = nullptr;
    const Update& update_;
    std::uint32_t* urgency_;
    kernels::Call gain_call_{}, visibility_call_{}, distance_call_{};
};

/// Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
void unclear_the_unseen(const Update& update) {
    const Frame& next = update.next;
    const auto was_seen = [&](std::uint32_t slot) {
        if (!update.has_groups())
            return next.has(slot, pair_state::seen);
        const Slots former = update.former_slots(slot);
        return former.first != former.end && update.former.has(former.first, pair_state::seen);
    };
    for (std::uint32_t slot = 0; slot < next.pair_count(); ++slot)
        if (next.has(slot, pair_state::clear) && !was_seen(slot))
            next.state[slot] &= ~pair_state::clear;
}

void bar_the_forgotten(const Update& update, const Indices& losses) {
    const Roster& targets = update.targets.next();
    for (const std::uint32_t lost : losses)
        if (const IdPair ids = update.former_ids(lost); update.forgets.covers(ids)) {
            const Slots slots = update.next.find(update.observers.next().find_agent(ids.observer), targets,
                                                 targets.find_agent(ids.target));
            for (std::uint32_t slot = slots.first; slot < slots.end; ++slot)
                update.next.state[slot] |= pair_state::barred;
        }
}

} // namespace

bool step_pairs(const Update& update, Indices& losses, StepLists& lists) noexcept {
    const Frame& next = update.next;
    const std::uint32_t count = next.pair_count();
    const pairs::Scene& scene = update.scene;
    const TrackingFrame& frame = update.frame;
    if (!(lists.urgency.resize(next.has_occlusion() ? count : 0) &&
          lists.observers.pack({scene.eye, scene.forward, scene.cone,
                                frame.gain_cone ? components_of(*frame.gain_cone) : Input<float>(),
                                components_of(frame.cone_factor), scene.vertical_fov_degrees, scene.up},
                               scene.observer_count) &&
          lists.targets.pack({scene.position, components_of(frame.visibility_factor), scene.radius},
                             scene.target_count)))
        return false;
    std::fill_n(next.observer.end(), kernels::max_lanes, 0U);
    std::fill_n(next.target.end(), kernels::max_lanes, 0U);
    if (next.has_occlusion() && !update.former.has_occlusion())
        unclear_the_unseen(update);
    if (!update.forgets.empty())
        bar_the_forgotten(update, losses);

    constexpr std::uint32_t capacity = BlockStep::capacity;
    constexpr std::size_t blocks_per_task = 32; // About 30 microseconds of work.
    run_over_range(update.options.query.executor, (count + capacity - 1) / capacity, blocks_per_task,
                   [&](Range blocks) {
                       BlockStep step(update, lists);
                       for (auto block = static_cast<std::uint32_t>(blocks.first);
                            block < blocks.first + blocks.count; ++block)
                           step.run({block * capacity, std::min((block + 1) * capacity, count)});
                   });
    if (!update.has_groups())
        return true;
    if (!fold_groups(update, losses))
        return false;
    active(kernels::tracking_tables)
        .step(update.rules, {count, next.state.data(), next.meter.data(), next.visibility.data()});
    return true;
}

} // namespace sightlane::tracking
