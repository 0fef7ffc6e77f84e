#include "src/tracking/step.hpp"

#include "kernels/batch/geometry.hpp"
#include "kernels/batch/vision.hpp"
#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/tracking/groups.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// The pairs have their states and meters at `state` and `meter`.
kernels::PairStep step_of(const Frame& next, const StepLists& lists, Slots slots, const std::uint32_t* state,
                          const float* meter, std::uint32_t* seen) {
    const std::uint32_t first = slots.first;
    return {.count = slots.end - first,
            .state = state,
            .meter = meter,
            .visibility = next.visibility.data() + first,
            .target = next.target.data() + first,
            .next_state = next.state.data() + first,
            .next_meter = next.meter.data() + first,
            .gained = lists.gained.data() + first / 64,
            .lost = lists.lost.data() + first / 64,
            .alerted = lists.alerted.data() + first / 64,
            .seen = seen};
}

/// One task's block of pairs, and the calls that run over it.
class BlockStep {
public:
    static constexpr std::uint32_t capacity = pairs::PairBlock::capacity;

    BlockStep(const Update& update, const Edits& edits, const StepLists& lists, std::uint32_t first) noexcept
        : block_(lists.observers, lists.targets), update_(update), edits_(edits), lists_(lists),
          cursor_(edits.cursor_at(first)) {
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

    /// Takes the next `count` pairs. Without groups it writes the targets of those that are seen, and returns
    /// how many.
    std::size_t run(std::uint32_t count, std::uint32_t* seen) noexcept {
        const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
        const Frame& next = update_.next;
        const std::uint32_t first = cursor_.next;
        carry(count);
        if (next.has_occlusion() && !update_.former.has_occlusion())
            unclear_the_unseen(count);
        if (!update_.forgets.empty())
            bar_the_forgotten(count);

        block_.fill(observer_, target_, count);
        float* const visibility = visibility_call_.outputs[0] = next.visibility.data() + first;
        if (update_.scene.dimension == 2)
            run_vision<2>(count);
        else
            run_vision<3>(count);
        const bool rays = next.has_occlusion();
        tracking.look(update_.rules, state_, count,
                      {visibility, in_gain_cone_, cone_factor_, rays ? distance_squared_ : nullptr,
                       rays ? lists_.urgency.data() + first : nullptr});
        if (update_.has_groups()) {
            std::copy_n(state_, count, next.state.data() + first);
            std::copy_n(meter_, count, next.meter.data() + first);
            return 0;
        }
        std::fill_n(state_ + count, kernels::max_lanes, 0U);
        return tracking.step(update_.rules,
                             step_of(next, lists_, {first, first + count}, state_, meter_, seen));
    }

private:
    /// Fills the block's pairs, and writes those of the next frame's columns that looking does not change.
    void carry(std::uint32_t count) noexcept {
        const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
        const Frame& former = update_.former;
        const Frame& next = update_.next;
        const std::uint32_t first = cursor_.next;
        const bool has_cones = update_.observers.next().has_groups();
        const bool has_sightings = next.has_occlusion() && former.has_occlusion();

        const void* from[kernels::most_pair_columns];
        void* to[kernels::most_pair_columns];
        std::size_t columns = 0;
        const auto add = [&](const void* former_column, void* column) {
            static constexpr std::uint32_t no_pairs[kernels::max_lanes] = {};
            from[columns] = former.pair_count() != 0 ? former_column : no_pairs;
            to[columns++] = column;
        };
        add(edits_.former_targets, target_);
        add(former.state.data(), state_);
        add(former.meter.data(), meter_);
        if (has_cones)
            add(edits_.former_cones, observer_);
        if (has_sightings)
            add(former.sighting.data(), sighting_);
        const std::uint32_t* arrival = cursor_.arrivals;
        tracking.carry[columns - kernels::fewest_pair_columns](from, to, count, cursor_);
        for (; arrival != cursor_.arrivals; ++arrival) {
            const auto number = static_cast<std::size_t>(arrival - edits_.arrivals.data());
            target_[*arrival - first] = edits_.arrival_targets[number];
            if (has_cones)
                observer_[*arrival - first] = edits_.arrival_cones[number];
        }

        std::copy_n(target_, count, next.target.data() + first);
        if (has_sightings)
            std::copy_n(sighting_, count, next.sighting.data() + first);
        if (has_cones)
            std::copy_n(observer_, count, next.cone.data() + first);
        else
            tracking.spread_rows(next.row_start.data(), next.agent_at(first), first, count, observer_);
        std::fill_n(target_ + count, kernels::max_lanes, 0U);
        std::fill_n(observer_ + count, kernels::max_lanes, 0U);
    }

    [[nodiscard]] std::uint32_t agent_at(std::uint32_t i) const noexcept {
        const Roster& observers = update_.observers.next();
        return observers.has_groups() ? observers.agent_of[observer_[i]] : observer_[i];
    }

    /// Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
    void unclear_the_unseen(std::uint32_t count) noexcept {
        for (std::uint32_t i = 0; i < count; ++i)
            if (update_.has_groups() ? !update_.was_seen(agent_at(i), target_[i])
                                     : (state_[i] & pair_state::seen) == 0)
                state_[i] &= ~pair_state::clear;
    }

    /// A pair that has been forgotten comes back as a new one.
    void bar_the_forgotten(std::uint32_t count) noexcept {
        for (std::uint32_t i = 0; i < count; ++i)
            if (state_[i] == 0 &&
                update_.forgets.covers({update_.observers.next().agent_ids[agent_at(i)],
                                        update_.targets.next().ids[target_[i]]}) &&
                update_.was_seen(agent_at(i), target_[i]))
                state_[i] = pair_state::barred;
    }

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

    static constexpr std::uint32_t padded = capacity + kernels::max_lanes;

    pairs::PairBlock block_;
    alignas(64) std::uint32_t observer_[padded]; ///< Its record: the cone with groups, and else the agent.
    alignas(64) std::uint32_t target_[padded], state_[padded], sighting_[padded];
    alignas(64) float meter_[padded];
    alignas(64) float distance_squared_[capacity] = {};
    alignas(64) float one_cone_factor_[capacity];
    std::uint64_t in_gain_cone_[capacity / 64];
    const float* cone_factor_ = nullptr;
    const Update& update_;
    const Edits& edits_;
    const StepLists& lists_;
    kernels::EditCursor cursor_;
    kernels::Call gain_call_{}, visibility_call_{}, distance_call_{};
};

bool make_room(const Update& update, StepLists& lists) {
    const pairs::Scene& scene = update.scene;
    const TrackingFrame& frame = update.frame;
    const Roster& observers = update.observers.next();
    const std::size_t count = update.next.pair_count();
    // By rank, the pairs read the observers' records straight through.
    return lists.observers.pack({scene.eye, scene.forward, scene.cone,
                                 frame.gain_cone ? components_of(*frame.gain_cone) : Input<float>(),
                                 components_of(frame.cone_factor), scene.vertical_fov_degrees, scene.up},
                                scene.observer_count,
                                observers.has_groups() ? nullptr : observers.rank_of.data()) &&
           lists.targets.pack({scene.position, components_of(frame.visibility_factor), scene.radius},
                              scene.target_count) &&
           lists.gained.resize(mask_words(count)) && lists.lost.resize(mask_words(count)) &&
           lists.alerted.resize(mask_words(count)) &&
           lists.urgency.resize(update.next.has_occlusion() ? count : 0);
}

void step_blocks(const Update& update, const Edits& edits, const StepLists& lists) {
    constexpr std::uint32_t capacity = BlockStep::capacity;
    constexpr std::size_t blocks_per_task = 32; // About 30 microseconds of work.
    const Executor& executor = update.options.query.executor;
    const std::uint32_t count = update.next.pair_count();
    const std::uint32_t blocks = (count + capacity - 1) / capacity;
    const std::uint32_t tasks = task_count(executor, blocks, blocks_per_task);
    const auto first_slot = [&](std::uint32_t task) {
        return std::min(static_cast<std::uint32_t>(std::uint64_t{blocks} * task / tasks) * capacity, count);
    };
    // Each task writes its seen targets from its own first slot on, and the gaps are closed afterwards.
    std::uint32_t* const seen = update.next.seen.targets();
    std::uint32_t* seen_ends[max_tasks];
    run_tasks(executor, tasks, [&](std::uint32_t task) {
        BlockStep step(update, edits, lists, first_slot(task));
        std::uint32_t* seen_end = seen + first_slot(task);
        for (std::uint32_t slot = first_slot(task), end = first_slot(task + 1); slot < end; slot += capacity)
            seen_end += step.run(std::min(capacity, end - slot), seen_end);
        seen_ends[task] = seen_end;
    });
    for (std::uint32_t task = 1; task < tasks; ++task) {
        const auto size = static_cast<std::size_t>(seen_ends[task] - (seen + first_slot(task)));
        std::memmove(seen_ends[task - 1], seen + first_slot(task), size * sizeof *seen);
        seen_ends[task] = seen_ends[task - 1] + size;
    }
}

bool list_gone(const Frame& former, const Edits& edits, Indices& gone) {
    if (!gone.make_room(edits.departures.size()))
        return false;
    for (const std::uint32_t slot : edits.departures)
        gone.push_back_if(former.has(slot, pair_state::seen), slot);
    return true;
}

} // namespace

bool step_pairs(const Update& update, const Edits& edits, StepLists& lists) noexcept {
    if (!make_room(update, lists))
        return false;
    step_blocks(update, edits, lists);
    if (!update.has_groups())
        return list_gone(update.former, edits, lists.gone);
    if (!fold_groups(update, lists.gone))
        return false;
    Frame& next = update.next;
    std::fill_n(next.state.end(), kernels::max_lanes, 0U);
    active(kernels::tracking_tables)
        .step(update.rules, step_of(next, lists, {0, next.pair_count()}, next.state.data(), next.meter.data(),
                                    next.seen.targets()));
    return true;
}

} // namespace sightlane::tracking
