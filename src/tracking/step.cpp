#include "src/tracking/step.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/tracking/groups.hpp"
#include "src/tracking/pair_inputs.hpp"

namespace sightlane::tracking {
namespace {

using kernels::PairBlock;

kernels::PairStep step_of(const Frame& next, const StepLists& lists, Slots slots, std::uint32_t* seen) {
    const std::uint32_t first = slots.first;
    return {.count = slots.end - first,
            .visibility = next.visibility.data() + first,
            .target = next.target.data() + first,
            .state = next.state.data() + first,
            .meter = next.meter.data() + first,
            .urgency = next.has_occlusion() ? lists.urgency.data() + first : nullptr,
            .gained = lists.gained.data() + first / 64,
            .lost = lists.lost.data() + first / 64,
            .alerted = lists.alerted.data() + first / 64,
            .seen = seen};
}

/// One task's block of pairs, and the calls that run over it.
class BlockStep {
public:
    BlockStep(const Update& update, const Edits& edits, const StepLists& lists, PairBlock& block,
              std::uint32_t first) noexcept
        : block_(block), update_(update), edits_(edits), lists_(lists), inputs_(update, block_),
          cursor_(edits.cursor_at(first)) {}

    /// Takes the next `count` pairs. Without groups it writes the targets of those that are seen, and returns
    /// how many.
    std::size_t run(std::uint32_t count, std::uint32_t* seen) noexcept {
        const kernels::TrackingKernels& tracking = active(kernels::tracking_tables);
        const Frame& former = update_.former;
        const Frame& next = update_.next;
        const std::uint32_t first = cursor_.next;
        block_.count = count;
        carry();
        if (next.has_occlusion() && !former.has_occlusion())
            unclear_the_unseen(first);
        inputs_.fill(first);

        // The pairs' arrays are the most of what an update touches, and seldom in any cache.
        const auto address = [](const void* array, std::uint32_t slot) {
            return reinterpret_cast<std::uintptr_t>(array) + std::uintptr_t{4} * slot;
        };
        const std::uint32_t read = cursor_.former, written = cursor_.next;
        tracking.look[update_.scene.dimension - 2](
            block_, &next.positions.data()->x, update_.options.edge_visibility, &next.visibility[first],
            {address(edits_.former_targets, read), address(former.state.data(), read),
             address(former.meter.data(), read), address(next.target.data(), written),
             address(next.state.data(), written), address(next.meter.data(), written)});
        if (!update_.forgets.empty()) // After the look, which writes `gainable`.
            bar_the_forgotten(first);
        const kernels::PairStep step = step_of(next, lists_, {first, first + count}, seen);
        const std::size_t rays = next.has_occlusion() ? 1 : 0;
        if (update_.has_groups()) {
            tracking.judge[rays](update_.rules, block_, step);
            return 0;
        }
        std::fill_n(block_.state + count, kernels::max_lanes, 0U);
        std::fill_n(block_.gainable + count, kernels::max_lanes, 0U);
        std::fill_n(block_.distance_squared + count, kernels::max_lanes, 0.0F);
        return tracking.step[rays](update_.rules, block_, step,
                                   {address(next.visibility.data(), written), address(seen, count),
                                    address(lists_.urgency.data(), written),
                                    address(former.sighting.data(), read),
                                    address(next.sighting.data(), written)});
    }

private:
    /// Fills the block's pairs, and writes the next frame's cones and sightings.
    void carry() noexcept {
        const Frame& former = update_.former;
        const Frame& next = update_.next;
        const std::uint32_t first = cursor_.next, count = block_.count;
        const bool has_cones = update_.observers.next().has_groups();
        const bool has_sightings = next.has_occlusion() && former.has_occlusion();

        const void* from[kernels::most_pair_columns];
        void* to[kernels::most_pair_columns];
        std::size_t columns = 0;
        const auto add = [&](const void* former_column, void* column) {
            from[columns] = former.pair_count() != 0 ? former_column : no_pairs;
            to[columns++] = column;
        };
        add(edits_.former_targets, block_.target);
        add(former.state.data(), block_.state);
        add(former.meter.data(), block_.meter);
        if (has_cones)
            add(edits_.former_cones, block_.cone_index);
        if (has_sightings)
            add(former.sighting.data(), block_.sighting);
        const std::uint32_t* arrival = cursor_.arrivals;
        active(kernels::tracking_tables)
            .carry[columns - kernels::fewest_pair_columns](from, to, count, cursor_);
        for (; arrival != cursor_.arrivals; ++arrival) {
            block_.target[*arrival - first] = next.target[*arrival];
            if (has_cones)
                block_.cone_index[*arrival - first] = next.cone[*arrival];
        }
        std::fill_n(block_.target + count, kernels::max_lanes, block_.target[count - 1]);
        if (has_cones) {
            std::fill_n(block_.cone_index + count, kernels::max_lanes, block_.cone_index[count - 1]);
            std::copy_n(block_.cone_index, count, &next.cone[first]);
        }
        if (has_sightings)
            std::copy_n(block_.sighting, count, &next.sighting[first]);
    }

    /// Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
    void unclear_the_unseen(std::uint32_t first) noexcept {
        for (std::uint32_t i = 0; i < block_.count; ++i)
            if (update_.has_groups() ? !update_.was_seen(update_.next.agent_at(first + i), block_.target[i])
                                     : (block_.state[i] & pair_state::seen) == 0)
                block_.state[i] &= ~pair_state::clear;
    }

    /// A pair that has been forgotten comes back as a new one.
    void bar_the_forgotten(std::uint32_t first) noexcept {
        for (std::uint32_t i = 0; i < block_.count; ++i) {
            if (block_.state[i] != 0)
                continue;
            const std::uint32_t agent = update_.next.agent_at(first + i), target = block_.target[i];
            if (update_.forgets.covers(
                    {update_.observers.next().agent_ids[agent], update_.targets.next().ids[target]}) &&
                update_.was_seen(agent, target))
                block_.gainable[i] = 0;
        }
    }

    PairBlock& block_;
    const Update& update_;
    const Edits& edits_;
    const StepLists& lists_;
    PairInputs inputs_;
    kernels::EditCursor cursor_;
};

bool make_room(const Frame& next, StepLists& lists) {
    const std::size_t words = mask_words(next.pair_count());
    return lists.gained.resize(words) && lists.lost.resize(words) && lists.alerted.resize(words) &&
           lists.urgency.resize(next.has_occlusion() ? next.pair_count() : 0);
}

bool step_blocks(const Update& update, const Edits& edits, StepLists& lists) {
    constexpr std::uint32_t capacity = PairBlock::capacity;
    constexpr std::size_t blocks_per_task = 32; // About 30 microseconds of work.
    const Executor& executor = update.options.query.executor;
    const std::uint32_t count = update.next.pair_count();
    const std::uint32_t blocks = (count + capacity - 1) / capacity;
    const std::uint32_t tasks = task_count(executor, blocks, blocks_per_task);
    if (count == 0)
        return true;
    if (!lists.blocks.grow(tasks))
        return false;
    const auto first_slot = [&](std::uint32_t task) {
        return std::min(static_cast<std::uint32_t>(std::uint64_t{blocks} * task / tasks) * capacity, count);
    };
    // Each task writes its seen targets from its own first slot on, and the gaps are closed afterwards.
    std::uint32_t* const seen = update.next.seen.targets();
    std::uint32_t* seen_ends[max_tasks];
    run_tasks(executor, tasks, [&](std::uint32_t task) {
        BlockStep step(update, edits, lists, lists.blocks[task], first_slot(task));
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
    return true;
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
    if (!make_room(update.next, lists) || !step_blocks(update, edits, lists))
        return false;
    if (!update.has_groups())
        return list_gone(update.former, edits, lists.gone);
    if (!fold_groups(update, lists.gone))
        return false;
    Frame& next = update.next;
    std::fill_n(next.state.end(), kernels::max_lanes, 0U);
    active(kernels::tracking_tables)
        .step_judged(update.rules, step_of(next, lists, {0, next.pair_count()}, next.seen.targets()));
    return true;
}

} // namespace sightlane::tracking
