#include "src/tracking/changes.hpp"

#include "kernels/selection/selection_table.hpp"
#include "src/core/backend.hpp"
#include "src/core/tasks.hpp"

namespace sightlane::tracking {
namespace {

bool list_set_bits(const List<std::uint64_t>& mask, std::size_t size, Indices& pairs) {
    pairs.set_size(0);
    if (std::all_of(mask.begin(), mask.end(), [](std::uint64_t word) { return word == 0; }))
        return true;
    const kernels::SelectionKernels& selection = active(kernels::selection_tables);
    if (!pairs.resize_roomily(selection.count(mask.data(), size)))
        return false;
    selection.list(mask.data(), size, pairs.data(), pairs.size());
    return true;
}

} // namespace

bool Changes::list(const Draft& draft, const Outcome& outcome) noexcept {
    Frame& next = draft.next;
    if (!list_gains(draft, outcome) || !list_losses(draft, outcome) ||
        !list_set_bits(outcome.alerted, next.pair_count(), alerts_))
        return false;
    for (const Place gain : gains_)
        ++next.seen_count[next.row_of(gain.agent)];
    for (const Place loss : losses_)
        if (const std::uint32_t agent = draft.observers.next_agent(loss.agent); agent != no_index)
            --next.seen_count[next.row_of(agent)];
    next.index_seen(draft.targets.next());
    return true;
}

bool Changes::list_gains(const Draft& draft, const Outcome& outcome) noexcept {
    Frame& next = draft.next;
    if (!(list_set_bits(outcome.gained, next.pair_count(), pairs_) && gains_.resize_roomily(pairs_.size()) &&
          next.gained.resize_roomily(pairs_.size())))
        return false;
    if (pairs_.empty())
        return true;
    run_over_range(draft.executor(), pairs_.size(), events_per_task, [&](Range range) {
        for (std::size_t i = range.first; i < range.first + range.count; ++i) {
            SIGHTLANE_PREFETCH(&next.target[pairs_[i]]);
            gains_[i] = {pairs_[i], next.agent_at(pairs_[i])};
        }
        for (std::size_t i = range.first; i < range.first + range.count; ++i)
            next.gained[i] = event_at(draft, gains_[i]);
    });
    return true;
}

/// A pair is lost by leaving view, or in view by a blocked ray or too little visibility.
bool Changes::list_losses(const Draft& draft, const Outcome& outcome) noexcept {
    const Frame& former = draft.former;
    Frame& next = draft.next;
    if (!list_set_bits(outcome.lost, next.pair_count(), pairs_))
        return false;
    const std::size_t count = outcome.gone.size() + pairs_.size();
    if (!losses_.make_room(count) || !next.lost.resize_roomily(count))
        return false;
    if (count == 0)
        return true;
    const std::uint32_t* gone = outcome.gone.begin();
    for (const std::uint32_t pair : pairs_) {
        const std::uint32_t was = draft.seen_before(pair);
        for (; gone != outcome.gone.end() && *gone < was; ++gone)
            losses_.push_back({*gone, no_index});
        losses_.push_back({was, no_index});
    }
    for (; gone != outcome.gone.end(); ++gone)
        losses_.push_back({*gone, no_index});

    const Roster& targets = draft.targets.current();
    run_over_range(draft.executor(), count, events_per_task, [&](Range range) {
        for (Place& loss : std::span(losses_.data() + range.first, range.count)) {
            SIGHTLANE_PREFETCH(&former.target[loss.pair]);
            loss.agent = former.agent_at(loss.pair);
        }
        for (std::size_t i = range.first; i < range.first + range.count; ++i) {
            const std::uint32_t was = losses_[i].agent, target = former.target[losses_[i].pair];
            const std::uint32_t agent = draft.observers.next_agent(was);
            next.lost[i] = {draft.observers.current().agent_ids[was], targets.ids[target],
                            agent != no_index ? draft.observers.next().first_index(agent) : no_index,
                            draft.targets.next_index(targets.first_of_agent_at(target))};
        }
    });
    return true;
}

} // namespace sightlane::tracking
