#include "src/tracking/changes.hpp"

#include "kernels/selection/table.hpp"
#include "src/core/backend.hpp"
#include "src/tracking/event_order.hpp"

#include <numeric>

namespace sightlane::tracking {
namespace {

/// How many look-ups ahead to fetch memory for.
constexpr std::size_t lead = 8;

float raised(float meter, float amount) { return meter + amount < 1.0F ? meter + amount : 1.0F; }

std::uint32_t first_of_its_agent(const Roster& roster, std::uint32_t index) {
    return roster.has_groups() ? roster.first_index(roster.agent_of[index]) : index;
}

} // namespace

bool Changes::list_slots(const List<std::uint64_t>& mask) noexcept {
    const kernels::SelectionKernels& selection = active(kernels::selection_tables);
    const std::size_t count = mask.size() != 0 ? selection.count(mask.data(), next_.pair_count()) : 0;
    if (!lists_.slots.make_room(count))
        return false;
    lists_.slots.set_size(count);
    if (count != 0)
        selection.list(mask.data(), next_.pair_count(), lists_.slots.data(), count);
    return true;
}

SIGHTLANE_INLINE SightEvent Changes::event_at(Place place) const noexcept {
    const Roster& observers = update_.observers.next();
    const Roster& targets = update_.targets.next();
    const std::uint32_t target = next_.target[place.slot];
    return {observers.agent_ids[place.agent], targets.ids[target], observers.first_index(place.agent),
            first_of_its_agent(targets, target)};
}

bool Changes::list_gains() noexcept {
    if (!lists_.gains.make_room(lists_.slots.size()) || !next_.gained.make_room(lists_.slots.size()))
        return false;
    for (const std::uint32_t slot : lists_.slots) {
        SIGHTLANE_PREFETCH(&next_.target[slot]);
        lists_.gains.push_back({slot, next_.agent_at(slot)});
    }
    for (const Place gain : lists_.gains) {
        next_.gained.push_back(event_at(gain));
        ++next_.seen_count[gain.agent];
    }
    return true;
}

bool Changes::list_alerts() noexcept {
    const std::size_t on_gain = update_.options.fill_on_gain ? next_.gained.size() : 0;
    if (!next_.alerted.make_room(lists_.slots.size() + on_gain + stimuli_.size()))
        return false;
    for (const std::uint32_t slot : lists_.slots)
        next_.alerted.push_back(event_at({slot, next_.agent_at(slot)}));
    return true;
}

/// Merges the pairs that have left view with those that are lost in it.
bool Changes::merge_losses(const Indices& gone) noexcept {
    List<Place>& losses = lists_.losses;
    if (!losses.make_room(gone.size() + lists_.slots.size()))
        return false;
    const Frame& former = update_.former;
    const auto lose = [&](std::uint32_t slot) {
        SIGHTLANE_PREFETCH(&former.target[slot]);
        losses.push_back({slot, former.agent_at(slot)});
    };
    const std::uint32_t* left = gone.begin();
    for (const std::uint32_t slot : lists_.slots) {
        const std::uint32_t was = update_.former_slots(next_.agent_at(slot), next_.target[slot]).first;
        for (; left != gone.end() && *left < was; ++left)
            lose(*left);
        lose(was);
    }
    std::for_each(left, gone.view().data() + gone.size(), lose);
    return true;
}

SIGHTLANE_INLINE bool Changes::ends_at_once(const SightEvent& loss) const noexcept {
    return loss.observer_index == no_index ||
           next_.seconds - update_.former.seconds > double{update_.options.memory_seconds} ||
           (!update_.forgets.empty() && update_.forgets.covers(ids_of(loss)));
}

bool Changes::list_losses() noexcept {
    const Frame& former = update_.former;
    const Roster& targets = update_.targets.current();
    if (!next_.lost.make_room(lists_.losses.size()))
        return false;
    for (const Place loss : lists_.losses) {
        const std::uint32_t agent = update_.observers.next_agent(loss.agent);
        const std::uint32_t target = former.target[loss.slot];
        const SightEvent event{update_.observers.current().agent_ids[loss.agent], targets.ids[target],
                               agent != no_index ? update_.observers.next().first_index(agent) : no_index,
                               update_.targets.next_index(first_of_its_agent(targets, target))};
        next_.lost.push_back(event);
        if (agent != no_index)
            --next_.seen_count[agent];
        ended_losses_ += ends_at_once(event) ? 1U : 0U;
        SIGHTLANE_PREFETCH(&former.meter[loss.slot]);
        alert_losses_ += former.has(loss.slot, pair_state::alert) ? 1U : 0U;
        blocked_losses_ += former.has(loss.slot, pair_state::clear) ? 0U : 1U;
    }
    return true;
}

bool Changes::find_doomed() noexcept {
    const Roster& observers = update_.observers.current();
    List<ChangeLists::Doomed>& doomed = lists_.doomed;
    bool room = true;
    const auto doom = [&](std::uint32_t was, std::uint64_t target) {
        room = room && doomed.reserve_more(1);
        if (room)
            doomed.push_back({target, was});
        return room;
    };
    doomed.set_size(0);
    for (std::uint32_t was = 0; update_.observers.changed() && was < observers.agent_count(); ++was)
        if (update_.observers.next_agent(was) == no_index)
            memories_.for_each_of(was, [&](const Memory& memory) { return doom(was, memory.target); });
    for (const IdPair ids : update_.forgets.pairs())
        if (const std::uint32_t was = observers.find_agent(ids.observer); was != no_index)
            doom(was, ids.target);
    if (!update_.forgets.targets().empty())
        memories_.for_each([&](std::uint32_t was, std::uint64_t target) {
            if (update_.forgets.has_target(target))
                doom(was, target);
        });
    return room;
}

bool Changes::make_room() noexcept {
    if (!memories_.reserve(update_.observers, next_.lost.size() - ended_losses_ + stimuli_.size(),
                           blocked_losses_))
        return false;
    expiry_ = memories_.find_expired(next_.seconds, double{update_.options.memory_seconds});
    const std::size_t forgotten = ended_losses_ + lists_.doomed.size() + expiry_.counts.live;
    return lists_.order.resize(stimuli_.size()) && next_.forgotten.make_room(forgotten) &&
           next_.forgotten_in_2d.make_room(update_.scene.dimension == 2 ? forgotten : 0) &&
           next_.calmed.make_room(alert_losses_ + lists_.doomed.size() + expiry_.counts.alert +
                                  memories_.most_calmed(next_.drained) +
                                  std::min(next_.gained.size(), memories_.count()));
}

bool Changes::prepare(const StepLists& found) noexcept {
    const Rosters& observers = update_.observers;
    if (!observers.changed())
        next_.seen_count.refill(update_.former.seen_count.view());
    for (std::uint32_t agent = 0; observers.changed() && agent < observers.next().agent_count(); ++agent) {
        const std::uint32_t was = observers.former_agent(agent);
        next_.seen_count[agent] = was != no_index ? update_.former.seen_count[was] : 0;
    }
    if (!(list_slots(found.gained) && list_gains() && list_slots(found.alerted) && list_alerts() &&
          list_slots(found.lost) && merge_losses(found.gone) && list_losses()))
        return false;
    next_.index_seen(observers.next(), update_.targets.next());
    return find_doomed() && make_room();
}

SIGHTLANE_INLINE SightEvent Changes::event_of(std::uint32_t agent, std::uint64_t target) const noexcept {
    return {update_.observers.next().agent_ids[agent], target, update_.observers.next().first_index(agent)};
}

SIGHTLANE_INLINE void Changes::report_forgotten(const SightEvent& event, const Memory& memory) noexcept {
    next_.forgotten.push_back({event.observer, event.target, event.observer_index, event.target_index,
                               memory.contact(next_.drained)});
    next_.calmed.push_back_if(memory.alert, event);
}

SIGHTLANE_INLINE Memory Changes::memory_of(Place place, std::uint64_t target) const noexcept {
    const Frame& former = update_.former;
    Memory memory{target,
                  former.seconds,
                  former.drained + double{former.meter[place.slot]},
                  {former.seconds, former.positions[former.target[place.slot]]},
                  former.has(place.slot, pair_state::alert)};
    if (!former.has_occlusion() || former.has(place.slot, pair_state::clear))
        return memory;
    // If every ray between the two was blocked, the last clear one is all that the observer knows.
    Sighting last = sightings_[former.sighting[place.slot]];
    for (std::uint32_t slot = place.slot + 1;
         slot < former.row(place.agent).end && update_.targets.current().ids[former.target[slot]] == target;
         ++slot) {
        if (former.has(slot, pair_state::clear))
            return memory;
        if (const Sighting other = sightings_[former.sighting[slot]]; other.seconds > last.seconds)
            last = other;
    }
    memory.last = last;
    return memory;
}

void Changes::remember_losses() noexcept {
    const Frame& former = update_.former;
    // Backwards, since the last added is listed first.
    for (std::size_t i = next_.lost.size(); i-- > 0;) {
        const std::size_t coming = i - std::min(i, lead);
        const Place place = lists_.losses[coming];
        SIGHTLANE_PREFETCH(&former.positions[former.target[place.slot]]);
        if (const std::uint32_t agent = update_.observers.next_agent(place.agent); agent != no_index)
            memories_.prefetch_bucket(agent, next_.lost[coming].target);
        if (former.has_occlusion() && !former.has(place.slot, pair_state::clear))
            sightings_.prefetch(former.sighting[place.slot]);

        const SightEvent& loss = next_.lost[i];
        Memory memory = memory_of(lists_.losses[i], loss.target);
        if (ends_at_once(loss)) {
            report_forgotten(loss, memory);
            continue;
        }
        if (memory.empty_at <= next_.drained && std::exchange(memory.alert, false))
            next_.calmed.push_back(loss);
        memories_.add(update_.observers.next_agent(lists_.losses[i].agent), memory);
    }
}

void Changes::raise(std::uint32_t slot, float amount, const SightEvent& event) noexcept {
    next_.meter[slot] = raised(next_.meter[slot], amount);
    if (next_.meter[slot] >= update_.rules.alert_threshold && !next_.has(slot, pair_state::alert)) {
        next_.state[slot] |= pair_state::alert;
        next_.alerted.push_back(event);
    }
}

void Changes::recall_gains() noexcept {
    const bool fills = update_.options.fill_on_gain;
    const List<Place>& gains = lists_.gains;
    for (std::size_t i = 0, count = gains.size(); i < count; ++i) {
        const auto ahead = [&](std::size_t steps) { return std::min(i + steps * lead, count - 1); };
        memories_.prefetch_bucket(gains[ahead(3)].agent, next_.gained[ahead(3)].target);
        memories_.prefetch_node(gains[ahead(2)].agent, next_.gained[ahead(2)].target);
        memories_.prefetch_second_node(gains[ahead(1)].agent, next_.gained[ahead(1)].target);
        const SightEvent& gain = next_.gained[i];
        const std::uint32_t slot = gains[i].slot;
        if (const std::optional<Memory> memory = memories_.take(gains[i].agent, gain.target)) {
            next_.meter[slot] = memory->awareness(fills ? update_.former.drained : next_.drained);
            if (memory->alert && next_.meter[slot] > 0.0F)
                next_.state[slot] |= pair_state::alert;
            else if (memory->alert)
                next_.calmed.push_back(gain);
        }
        if (fills)
            raise(slot, next_.visibility[slot] * update_.rules.fill, gain);
    }
}

void Changes::apply_stimuli() noexcept {
    // By falling ids, since the last added is listed first; a pair's own stay in call order.
    std::iota(lists_.order.begin(), lists_.order.end(), 0U);
    std::sort(lists_.order.begin(), lists_.order.end(), [&](std::uint32_t a, std::uint32_t b) {
        return ids_of(stimuli_[a]) != ids_of(stimuli_[b]) ? ids_of(stimuli_[a]) > ids_of(stimuli_[b]) : a < b;
    });
    const Roster& targets = update_.targets.next();
    for (const std::uint32_t i : lists_.order) {
        const Stimulus3& stimulus = stimuli_[i];
        const std::uint32_t agent = update_.observers.next().find_agent(stimulus.observer);
        if (agent == no_index)
            continue;
        SightEvent event = event_of(agent, stimulus.target);
        event.target_index = targets.find_first_index(stimulus.target);
        if (const std::uint32_t slot = next_.find_seen(agent, targets, stimulus.target); slot != no_index) {
            raise(slot, stimulus.amount, event);
            continue;
        }
        const std::optional<Memory> known = memories_.take(agent, stimulus.target);
        const float meter = raised(known ? known->awareness(next_.drained) : 0.0F, stimulus.amount);
        const bool was_alert = known && known->alert;
        const bool alert = was_alert || meter >= update_.rules.alert_threshold;
        if (alert && !was_alert)
            next_.alerted.push_back(event);
        memories_.add(agent, {stimulus.target,
                              next_.seconds,
                              next_.drained + double{meter},
                              {next_.seconds, stimulus.position},
                              alert});
    }
}

void Changes::commit() noexcept {
    for (const ChangeLists::Doomed doomed : lists_.doomed)
        if (const std::optional<Memory> memory = memories_.take(doomed.was, doomed.target)) {
            const std::uint32_t agent = update_.observers.next_agent(doomed.was);
            report_forgotten(agent != no_index ? event_of(agent, doomed.target)
                                               : SightEvent{update_.observers.current().agent_ids[doomed.was],
                                                            doomed.target},
                             *memory);
        }
    memories_.follow(update_.observers);
    memories_.expire(expiry_, [&](std::uint32_t agent, const Memory& memory) {
        report_forgotten(event_of(agent, memory.target), memory);
    });
    recall_gains();
    memories_.calm(next_.drained, [&](std::uint32_t agent, std::uint64_t target) {
        next_.calmed.push_back(event_of(agent, target));
    });
    remember_losses();
    apply_stimuli();

    // Nobody may read the former frame's events any more.
    const Frame& former = update_.former;
    sort_events(next_.alerted, former.alerted);
    sort_events(next_.calmed, former.calmed);
    sort_events(next_.forgotten, former.forgotten);
    update_.targets.next().find_target_indices(next_.calmed);
    update_.targets.next().find_target_indices(next_.forgotten);
    if (update_.scene.dimension == 2)
        next_.narrow_forgotten();
}

} // namespace sightlane::tracking
