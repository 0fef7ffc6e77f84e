#include "src/tracking/changes.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::tracking {
namespace {

/// How many look-ups ahead to fetch memory for.
constexpr std::size_t lead = 8;

template <class Event>
IdPair ids_of(const Event& event) {
    return {event.observer, event.target};
}

/// Most lists come by observer already.
template <class Event>
void sort_events(const List<Event>& events) {
    const auto before = [](const Event& a, const Event& b) { return ids_of(a) < ids_of(b); };
    for (Event* first = events.begin(); first != events.end();) {
        Event* end = first + 1;
        while (end != events.end() && end->observer == first->observer)
            ++end;
        if (end != events.end() && end->observer < first->observer)
            return std::sort(events.begin(), events.end(), before);
        if (end - first > 1)
            std::sort(first, end, before);
        first = end;
    }
}

float raised(float meter, float amount) { return meter + amount < 1.0F ? meter + amount : 1.0F; }

} // namespace

bool Changes::find_changed_pairs() noexcept {
    const Roster& observers = update_.observers.next();
    const Roster& targets = update_.targets.next();
    Indices& changed = lists_.gains;
    if (!changed.resize(next_.pair_count()) || !next_.seen_count.resize(observers.agent_count()))
        return false;
    changed.set_size(active(kernels::tracking_tables)
                         .find_changed(next_.state.data(), next_.pair_count(), changed.data()));
    std::size_t gains = 0;
    std::size_t alerts = 0;
    for (const std::uint32_t slot : changed) {
        gains += (next_.state[slot] & (pair_state::seen | pair_state::alert)) == pair_state::seen ? 1U : 0U;
        alerts += next_.has(slot, pair_state::alert) ? 1U : 0U;
    }
    const std::size_t gone = lists_.losses.size();
    if (!(next_.gained.make_room(gains) &&
          next_.alerted.make_room(alerts + (update_.options.fill_on_gain ? gains : 0) + stimuli_.size()) &&
          reserve_more(lists_.losses, changed.size() - gains - alerts)))
        return false;
    for (std::uint32_t agent = 0; agent < observers.agent_count(); ++agent) {
        const std::uint32_t was = update_.observers.former_agent(agent);
        next_.seen_count[agent] = was != no_index ? update_.former.seen_count[was] : 0;
    }
    for (const std::uint32_t slot : changed) {
        if (!next_.has(slot, pair_state::seen)) {
            lists_.losses.push_back(update_.former_slots(slot).first);
            continue;
        }
        const std::uint32_t agent = observers.agent_of[next_.observer[slot]];
        const std::uint32_t target = next_.target[slot];
        const SightEvent event{observers.agent_ids[agent], targets.ids[target], observers.first_index(agent),
                               targets.has_groups() ? targets.first_index(targets.agent_of[target]) : target};
        if (next_.has(slot, pair_state::alert)) {
            next_.alerted.push_back(event);
        } else {
            lists_.gains[next_.gained.size()] = slot;
            next_.gained.push_back(event);
            ++next_.seen_count[agent];
        }
    }
    lists_.gains.set_size(gains);
    if (lists_.losses.size() != gone)
        std::sort(lists_.losses.begin(), lists_.losses.end());
    return true;
}

bool Changes::ends_at_once(const SightEvent& loss) const noexcept {
    return loss.observer_index == no_index || has_expired(update_.former.seconds) ||
           (!update_.forgets.empty() && update_.forgets.covers(ids_of(loss)));
}

bool Changes::list_losses() noexcept {
    const Frame& former = update_.former;
    if (!next_.lost.make_room(lists_.losses.size()))
        return false;
    const auto next_index = [](const Rosters& rosters, std::uint32_t index) {
        const Roster& was = rosters.current();
        return rosters.next_index(was.has_groups() ? was.first_index(was.agent_of[index]) : index);
    };
    for (const std::uint32_t slot : lists_.losses) {
        const IdPair ids = update_.former_ids(slot);
        const SightEvent event{ids.observer, ids.target, next_index(update_.observers, former.observer[slot]),
                               next_index(update_.targets, former.target[slot])};
        next_.lost.push_back(event);
        if (event.observer_index != no_index)
            --next_.seen_count[update_.observers.next().agent_of[event.observer_index]];
        ++(ends_at_once(event) ? most_forgotten_ : most_added_);
        most_calmed_ += former.has(slot, pair_state::alert) ? 1U : 0U;
    }
    return true;
}

bool Changes::find_doomed() noexcept {
    Indices& doomed = lists_.doomed;
    bool room = true;
    const auto doom = [&](Link link) {
        room = room && reserve_more(doomed, 1);
        if (room)
            doomed.push_back(link);
    };
    doomed.set_size(0);
    for (std::uint32_t was = 0;
         update_.observers.changed() && was < update_.observers.current().agent_count(); ++was)
        if (update_.observers.next_agent(was) == no_index)
            for (Link link = memories_.list(was).newest; link != no_link; link = memories_.older(link))
                doom(link);
    for (const IdPair ids : update_.forgets.pairs())
        if (const Link link = memories_.find(ids); link != no_link)
            doom(link);
    if (!update_.forgets.targets().empty())
        memories_.for_each([&](Link link, IdPair ids) {
            if (update_.forgets.has_target(ids.target))
                doom(link);
        });
    std::sort(doomed.begin(), doomed.end());
    doomed.set_size(static_cast<std::size_t>(std::unique(doomed.begin(), doomed.end()) - doomed.begin()));
    most_forgotten_ += doomed.size();
    most_calmed_ += doomed.size();
    return room;
}

bool Changes::find_due() noexcept {
    const std::uint32_t agents = update_.observers.current().agent_count();
    Indices& due = lists_.due;
    if (!due.resize(agents))
        return false;
    std::size_t count = 0;
    for (std::uint32_t was = 0; was < agents; ++was) {
        const MemoryList& list = memories_.list(was);
        due[count] = was;
        count += (has_expired(list.oldest_seconds) ? 1U : 0U) | (list.first_calm <= next_.drained ? 1U : 0U);
    }
    due.set_size(count);
    for (std::size_t i = 0; i < count; ++i) {
        memories_.prefetch(memories_.list(due[std::min(i + lead, count - 1)]).oldest);
        const MemoryList& list = memories_.list(due[i]);
        most_calmed_ += list.alert_count;
        for (Link link = list.oldest; link != no_link && has_expired(memories_.seconds(link));
             link = memories_.newer(link)) {
            memories_.prefetch_bucket(memories_.get(link).ids);
            ++most_forgotten_;
        }
    }
    return true;
}

bool Changes::prepare() noexcept {
    return find_changed_pairs() && list_losses() && find_doomed() && find_due() &&
           next_.list_seen(update_.observers.next(), update_.targets.next()) &&
           lists_.order.resize(stimuli_.size()) && next_.calmed.make_room(most_calmed_) &&
           next_.forgotten.make_room(most_forgotten_) &&
           next_.forgotten_in_2d.make_room(update_.scene.dimension == 2 ? most_forgotten_ : 0) &&
           memories_.reserve(update_.observers, most_added_ + stimuli_.size(),
                             update_.former.has_occlusion());
}

SightEvent Changes::event_of(IdPair ids, std::uint32_t agent) const noexcept {
    return {ids.observer, ids.target,
            agent != no_index ? update_.observers.next().first_index(agent) : no_index,
            update_.targets.next().find_first_index(ids.target)};
}

void Changes::report_forgotten(const Memory& memory, std::uint32_t agent) noexcept {
    const SightEvent event = event_of(memory.ids, agent);
    next_.forgotten.push_back({event.observer, event.target, event.observer_index, event.target_index,
                               memory.contact(next_.drained)});
    if (memory.alert)
        next_.calmed.push_back(event);
}

Memory Changes::memory_of(std::uint32_t former_slot, IdPair ids) const noexcept {
    const Frame& former = update_.former;
    const Sighting last_update{former.seconds, former.positions[former.target[former_slot]]};
    // If every ray between the two was blocked, the last clear one is all that the observer knows.
    const Sighting* last = nullptr;
    std::uint32_t slot = former_slot;
    do {
        if (!former.has_occlusion() || former.has(slot, pair_state::clear)) {
            last = &last_update;
            break;
        }
        if (last == nullptr || former.sighting[slot].seconds > last->seconds)
            last = &former.sighting[slot];
    } while (++slot < former.pair_count() && update_.former_ids(slot) == ids);
    return {ids, former.seconds, former.drained + double{former.meter[former_slot]}, *last,
            former.has(former_slot, pair_state::alert)};
}

void Changes::remember_losses() noexcept {
    // Backwards, since the last added is listed first.
    for (std::size_t i = next_.lost.size(); i-- > 0;) {
        memories_.prefetch_bucket(ids_of(next_.lost[i - std::min(i, lead)]));
        const std::uint32_t coming = lists_.losses[i - std::min(i, lead)];
        SIGHTLANE_PREFETCH(&update_.former.meter[coming]);
        SIGHTLANE_PREFETCH(&update_.former.state[coming]);
        SIGHTLANE_PREFETCH(&update_.former.positions[update_.former.target[coming]]);
        if (const std::uint32_t observer = next_.lost[i - std::min(i, lead)].observer_index;
            observer != no_index)
            memories_.prefetch(memories_.list(update_.observers.next().agent_of[observer]).newest);
        if (update_.former.has_occlusion())
            SIGHTLANE_PREFETCH(&update_.former.sighting[coming]);
        const SightEvent& loss = next_.lost[i];
        const std::uint32_t agent = loss.observer_index != no_index
                                        ? update_.observers.next().agent_of[loss.observer_index]
                                        : no_index;
        Memory memory = memory_of(lists_.losses[i], ids_of(loss));
        if (ends_at_once(loss)) {
            report_forgotten(memory, agent);
            continue;
        }
        if (memory.empty_at <= next_.drained && std::exchange(memory.alert, false))
            next_.calmed.push_back(loss);
        memories_.add(agent, memory);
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
    const std::size_t count = next_.gained.size();
    for (std::size_t i = 0; i < count; ++i) {
        memories_.prefetch_bucket(ids_of(next_.gained[std::min(i + 2 * lead, count - 1)]));
        memories_.prefetch_first(ids_of(next_.gained[std::min(i + lead, count - 1)]));
        memories_.prefetch_list_neighbours(ids_of(next_.gained[std::min(i + lead / 2, count - 1)]));
        const SightEvent& gain = next_.gained[i];
        const std::uint32_t slot = lists_.gains[i];
        if (const Link link = memories_.find(ids_of(gain)); link != no_link) {
            const std::uint32_t agent = update_.observers.next().agent_of[gain.observer_index];
            const Memory memory = memories_.get(link);
            memories_.remove(agent, link);
            if (has_expired(memory.seconds)) {
                report_forgotten(memory, agent);
            } else {
                next_.meter[slot] = memory.awareness(fills ? update_.former.drained : next_.drained);
                if (memory.alert && next_.meter[slot] > 0.0F)
                    next_.state[slot] |= pair_state::alert;
                else if (memory.alert)
                    next_.calmed.push_back(gain);
            }
        }
        if (fills)
            raise(slot, next_.visibility[slot] * update_.rules.fill, gain);
    }
}

void Changes::age_memories() noexcept {
    const auto due_at = [&](std::size_t i) {
        return update_.observers.next_agent(lists_.due[std::min(i, lists_.due.size() - 1)]);
    };
    for (std::size_t i = 0; i < lists_.due.size(); ++i) {
        if (const std::uint32_t coming = due_at(i + lead); coming != no_index) {
            const MemoryList& list = memories_.list(coming);
            memories_.prefetch_neighbours(has_expired(list.oldest_seconds) ? list.oldest : no_link);
            memories_.prefetch(list.newest);
        }
        if (const std::uint32_t coming = due_at(i + lead / 2);
            coming != no_index && memories_.list(coming).count != 0)
            memories_.prefetch(memories_.older(memories_.list(coming).newest));
        const std::uint32_t agent = due_at(i);
        if (agent == no_index)
            continue;
        const MemoryList& list = memories_.list(agent);
        while (has_expired(list.oldest_seconds)) {
            report_forgotten(memories_.get(list.oldest), agent);
            memories_.remove(agent, list.oldest);
        }
        if (list.first_calm <= next_.drained)
            memories_.calm(agent, next_.drained,
                           [&](IdPair ids) { next_.calmed.push_back(event_of(ids, agent)); });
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
        const IdPair ids = ids_of(stimulus);
        const std::uint32_t agent = update_.observers.next().find_agent(ids.observer);
        if (agent == no_index)
            continue;
        if (const std::uint32_t slot = next_.find_seen(agent, targets, targets.find_agent(ids.target));
            slot != no_index) {
            raise(slot, stimulus.amount, event_of(ids, agent));
            continue;
        }
        Contact3 known;
        if (const Link link = memories_.find(ids); link != no_link) {
            const Memory memory = memories_.get(link);
            known = {.awareness = memory.awareness(next_.drained), .alert = memory.alert};
            memories_.remove(agent, link);
        }
        const float meter = raised(known.awareness, stimulus.amount);
        const bool alert = known.alert || meter >= update_.rules.alert_threshold;
        if (alert && !known.alert)
            next_.alerted.push_back(event_of(ids, agent));
        memories_.add(
            agent,
            {ids, next_.seconds, next_.drained + double{meter}, {next_.seconds, stimulus.position}, alert});
    }
}

void Changes::commit() noexcept {
    for (const Link link : lists_.doomed) {
        const Memory memory = memories_.get(link);
        const std::uint32_t was = update_.observers.current().find_agent(memory.ids.observer);
        report_forgotten(memory, update_.observers.next_agent(was));
        memories_.remove(was, link);
    }
    memories_.follow(update_.observers);
    recall_gains();
    age_memories();
    remember_losses();
    apply_stimuli();
    sort_events(next_.alerted);
    sort_events(next_.calmed);
    sort_events(next_.forgotten);
    if (update_.scene.dimension == 2)
        next_.narrow_forgotten();
}

} // namespace sightlane::tracking
