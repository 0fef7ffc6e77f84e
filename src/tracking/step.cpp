#include "src/tracking/step.hpp"

#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"
#include "src/tracking/groups.hpp"
#include "src/tracking/hold.hpp"
#include "src/tracking/pair_inputs.hpp"
#include "src/tracking/smoke.hpp"

namespace sightlane::tracking {
namespace {

using kernels::PairBlock;

constexpr std::size_t pairs_per_task =
    std::size_t{32} * PairBlock::capacity; // About 30 microseconds of work.

kernels::PairRules rules_of(const Draft& draft) {
    // A pair is overdue after three rounds of the whole queue. It then waits at most one more: only pairs
    // that have waited as long go before it, each once.
    const std::uint64_t budget = draft.options.occlusion ? draft.options.ray_budget : 0;
    const std::uint64_t round = budget != 0 ? (draft.next.pair_count() + budget - 1) / budget : 0;
    return {.overdue_age = static_cast<std::uint32_t>(std::min<std::uint64_t>(3 * round, pair_state::age)),
            .min_visibility = draft.options.min_visibility,
            .fill = draft.fill,
            .alert_threshold = draft.options.alert_threshold};
}

kernels::PairStep step_of(Frame& next, Outcome& outcome, PairRange pairs, std::uint32_t* seen) {
    const std::uint32_t first = pairs.first;
    return {.count = pairs.size(),
            .visibility = next.visibility.data() + first,
            .target = next.target.data() + first,
            .state = next.state.data() + first,
            .meter = next.meter.data() + first,
            .urgency = next.has_occlusion() ? outcome.urgency.data() + first : nullptr,
            .gained = outcome.gained.data() + first / 64,
            .lost = outcome.lost.data() + first / 64,
            .alerted = outcome.alerted.data() + first / 64,
            .seen = seen};
}

bool dims_rims(const Draft& draft) { return draft.has_smoke && draft.scene.has_radii(); }

/// Of a pair's element, which may lie past the array.
std::uintptr_t address(const void* array, std::uint32_t pair) {
    return reinterpret_cast<std::uintptr_t>(array) + std::uintptr_t{4} * pair;
}

/// One task's block, which moves along the pairs from `first` on.
class BlockWalk {
public:
    BlockWalk(const Draft& draft, const Renaming& renaming, const Edits& edits, Outcome& outcome,
              std::uint32_t task, std::uint32_t first) noexcept
        : draft_(draft), renaming_(renaming), outcome_(outcome), block_(outcome.blocks[task]),
          inputs_(draft, draft.next, block_), cursor_(edits.cursor_at(first)),
          rim_rule_(dims_rims(draft) ? &outcome.rim_rules[task] : nullptr) {}

    /// Fills the block with the next `count` pairs, and writes their visibility. The pairs' arrays are the
    /// most of what an update touches, and seldom in any cache, so the kernels fetch the next block's.
    void look(std::uint32_t count) noexcept {
        const Frame& former = draft_.former;
        Frame& next = draft_.next;
        first_ = cursor_.next;
        block_.count = count;
        const std::span<const std::uint32_t> arrivals = carry();
        if (next.has_occlusion() && !former.has_occlusion())
            unclear_the_unseen();
        inputs_.fill(first_);
        const std::uint32_t read = cursor_.former, written = cursor_.next;
        tracking_.look[draft_.scene.dimension - 2](
            block_, &next.positions.data()->x, draft_.options.edge_visibility, &next.visibility[first_],
            {address(renaming_.targets, read), address(former.state.data(), read),
             address(former.meter.data(), read), address(next.target.data(), written),
             address(next.state.data(), written), address(next.meter.data(), written)});
        if (draft_.has_smoke)
            dim_by_smoke(draft_, block_, first_, rim_rule_);
        if (!draft_.forgets.empty())
            bar_the_forgotten(arrivals);
    }

    /// Writes whether each pair's sight may be kept or gained.
    void judge(const kernels::PairRules& rules) noexcept {
        tracking_.judge[draft_.next.has_occlusion() ? 1 : 0](rules, block_, step_to(nullptr));
    }

    /// Judges and steps at once. It writes the targets of those that are seen, and returns how many.
    std::size_t step(const kernels::PairRules& rules, std::uint32_t* seen) noexcept {
        const Frame& next = draft_.next;
        const std::uint32_t count = block_.count, read = cursor_.former, written = cursor_.next;
        clear_past_count(block_);
        return tracking_.step[next.has_occlusion() ? 1 : 0](
            rules, block_, step_to(seen),
            {address(next.visibility.data(), written), address(seen, count),
             address(outcome_.urgency.data(), written), address(draft_.former.sighting.data(), read),
             address(next.sighting.data(), written)});
    }

private:
    [[nodiscard]] kernels::PairStep step_to(std::uint32_t* seen) const noexcept {
        return step_of(draft_.next, outcome_, {first_, cursor_.next}, seen);
    }

    /// Fills the block's pairs, writes the next frame's cones and sightings, and returns the new pairs.
    std::span<const std::uint32_t> carry() noexcept {
        const Frame& former = draft_.former;
        Frame& next = draft_.next;
        const std::uint32_t count = block_.count;
        const bool has_cones = !next.cone.empty();
        const bool has_sightings = next.has_occlusion() && former.has_occlusion();

        const void* from[kernels::most_pair_columns];
        void* to[kernels::most_pair_columns];
        std::size_t columns = 0;
        const auto add = [&](const void* former_column, void* column) {
            from[columns] = former.pair_count() != 0 ? former_column : kernels::no_pairs;
            to[columns++] = column;
        };
        add(renaming_.targets, block_.target);
        add(former.state.data(), block_.state);
        add(former.meter.data(), block_.meter);
        if (has_cones)
            add(renaming_.cones, block_.cone_index);
        if (has_sightings)
            add(former.sighting.data(), block_.sighting);
        const std::uint32_t* const first_arrival = cursor_.arrivals;
        tracking_.carry[columns - kernels::fewest_pair_columns](from, to, count, cursor_);

        const std::span<const std::uint32_t> arrivals(first_arrival, cursor_.arrivals);
        for (const std::uint32_t pair : arrivals) {
            block_.target[pair - first_] = next.target[pair];
            if (has_cones)
                block_.cone_index[pair - first_] = next.cone[pair];
        }
        std::fill_n(block_.target + count, kernels::max_lanes, block_.target[count - 1]);
        if (has_cones) {
            std::fill_n(block_.cone_index + count, kernels::max_lanes, block_.cone_index[count - 1]);
            std::copy_n(block_.cone_index, count, &next.cone[first_]);
        }
        if (has_sightings)
            std::copy_n(block_.sighting, count, &next.sighting[first_]);
        return arrivals;
    }

    /// Without occlusion every pair was called clear. Only those that were seen may go on without a ray.
    void unclear_the_unseen() noexcept {
        std::copy_n(block_.target, block_.count, &draft_.next.target[first_]); // For `seen_before`.
        for (std::uint32_t i = 0; i < block_.count; ++i)
            if (draft_.has_groups() ? draft_.seen_before(first_ + i) == no_index
                                    : (block_.state[i] & pair_state::seen) == 0)
                block_.state[i] &= ~pair_state::clear;
    }

    /// A seen pair that has been forgotten comes back as a new one, which must wait an update to be gained.
    void bar_the_forgotten(std::span<const std::uint32_t> arrivals) noexcept {
        for (const std::uint32_t pair : arrivals)
            if (draft_.forgets.covers(draft_.ids_at(pair)) && draft_.seen_before(pair) != no_index)
                block_.gainable[pair - first_] = 0;
    }

    const kernels::TrackingKernels& tracking_ = active(kernels::tracking_tables);
    const Draft& draft_;
    const Renaming& renaming_;
    Outcome& outcome_;
    PairBlock& block_;
    PairInputs inputs_;
    kernels::EditCursor cursor_;
    search::BlockRimRule* rim_rule_;
    std::uint32_t first_ = 0;
};

/// Calls `body(task, pairs, seen)` for ranges of whole blocks. It writes seen targets and returns how many.
/// Each task writes them from its own first pair on, and the gaps are closed afterwards.
template <class Body>
void share_out(const Draft& draft, std::uint32_t tasks, Body body) {
    const std::uint32_t count = draft.next.pair_count();
    if (count == 0)
        return;
    std::uint32_t* const seen = draft.next.seen.targets();
    const auto first_pair = [&](std::uint32_t task) {
        if (task == 0 || task == tasks)
            return task == 0 ? 0 : count;
        return static_cast<std::uint32_t>(std::uint64_t{count} * task / tasks) & ~(PairBlock::capacity - 1);
    };
    std::size_t counts[max_tasks];
    run_tasks(draft.executor(), tasks, [&](std::uint32_t task) {
        counts[task] = body(task, PairRange{first_pair(task), first_pair(task + 1)}, seen + first_pair(task));
    });
    for (std::uint32_t task = 1; task < tasks; ++task) {
        if (counts[task - 1] != first_pair(task))
            std::copy_n(seen + first_pair(task), counts[task], seen + counts[task - 1]);
        counts[task] += counts[task - 1];
    }
}

bool list_gone(const Frame& former, const Edits& edits, Indices& gone) {
    if (!gone.make_room(edits.departures.size()))
        return false;
    for (const std::uint32_t pair : edits.departures)
        gone.push_back_if(former.has(pair, pair_state::seen), pair);
    return true;
}

} // namespace

bool step_pairs(const Draft& draft, const Renaming& renaming, const Rows& rows, const Edits& edits,
                Outcome& outcome) noexcept {
    Frame& next = draft.next;
    const std::uint32_t count = next.pair_count();
    const std::size_t words = mask_words(count);
    const std::uint32_t tasks = task_count(draft.executor(), count, pairs_per_task);
    if (!(outcome.gained.resize(words) && outcome.lost.resize(words) && outcome.alerted.resize(words) &&
          outcome.urgency.resize(next.has_occlusion() ? count : 0) && outcome.blocks.grow(tasks) &&
          outcome.rim_rules.grow(dims_rims(draft) ? tasks : 0) &&
          next.last_looks.resize(draft.given.hold ? count : 0)))
        return false;

    // Groups and holding have their say between judging and stepping. Otherwise one pass does both.
    const bool has_groups = draft.has_groups(), in_one_pass = !has_groups && !draft.given.hold;
    const kernels::PairRules rules = rules_of(draft);
    share_out(draft, tasks, [&](std::uint32_t task, PairRange pairs, std::uint32_t* seen) {
        BlockWalk walk(draft, renaming, edits, outcome, task, pairs.first);
        std::size_t seen_count = 0;
        for (std::uint32_t first = pairs.first; first < pairs.end; first += PairBlock::capacity) {
            walk.look(std::min(PairBlock::capacity, pairs.end - first));
            if (in_one_pass)
                seen_count += walk.step(rules, seen + seen_count);
            else
                walk.judge(rules);
        }
        return seen_count;
    });
    if (!(has_groups ? fold_groups(draft, outcome.gone) : list_gone(draft.former, edits, outcome.gone)))
        return false;
    if (in_one_pass)
        return true;

    if (draft.given.hold)
        overrule_held_pairs(draft, renaming, rows, outcome.urgency);
    std::fill_n(next.state.end(), kernels::max_lanes, 0U);
    share_out(draft, tasks, [&](std::uint32_t /*task*/, PairRange pairs, std::uint32_t* seen) {
        return active(kernels::tracking_tables).step_judged(rules, step_of(next, outcome, pairs, seen));
    });
    return true;
}

} // namespace sightlane::tracking
