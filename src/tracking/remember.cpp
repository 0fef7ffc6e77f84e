#include "src/tracking/remember.hpp"

#include "src/core/tasks.hpp"
#include "src/tracking/event_order.hpp"

#include <numeric>

namespace sightlane::tracking {
namespace {

/// How many look-ups ahead to fetch memory for.
constexpr std::size_t lead = 8;

float raised(float meter, float amount) { return meter + amount < 1.0F ? meter + amount : 1.0F; }

/// Whether a loss leaves no memory.
bool ends_at_once(const Draft& draft, const SightEvent& loss) {
    return loss.observer_index == no_index || draft.age().has_expired(draft.former.seconds) ||
           (!draft.forgets.empty() && draft.forgets.covers(ids_of(loss)));
}

} // namespace

class Remembering::Pass {
public:
    Pass(Remembering& lists, const Draft& draft, const Changes& changes, State& state) noexcept
        : lists_(lists), draft_(draft), changes_(changes), former_(draft.former), next_(draft.next),
          memories_(state.memories), sightings_(state.tickets.sightings),
          stimuli_(state.queue.stimuli.view()) {}

    void run() noexcept {
        for (const std::uint32_t pair : changes_.alerts())
            next_.alerted.push_back(event_at(draft_, {pair, next_.agent_at(pair)}));
        end_the_doomed();
        memories_.follow(draft_.observers);
        memories_.expire(draft_.age(), [&](std::uint32_t agent, const Memory& memory) {
            report_forgotten(event_of(agent, memory.target), memory);
        });
        recall_gains();
        memories_.calm(next_.drained, [&](std::uint32_t agent, std::uint64_t target) {
            next_.calmed.push_back(event_of(agent, target));
        });
        remember_losses();
        if (!stimuli_.empty())
            apply_stimuli();
    }

private:
    /// The target's index is found later, for all the events together.
    [[nodiscard]] SIGHTLANE_INLINE SightEvent event_of(std::uint32_t agent,
                                                       std::uint64_t target) const noexcept {
        return {draft_.observers.next().agent_ids[agent], target, draft_.observers.next().first_index(agent)};
    }

    SIGHTLANE_INLINE void report_forgotten(const SightEvent& event, const Memory& memory) noexcept {
        next_.forgotten.push_back({event.observer, event.target, event.observer_index, event.target_index,
                                   memory.contact(next_.drained)});
        next_.calmed.push_back_if(memory.alert, event);
    }

    /// Adds to a seen pair's meter, and returns whether that alerts it.
    bool raise(std::uint32_t pair, float amount) noexcept {
        next_.meter[pair] = raised(next_.meter[pair], amount);
        const bool alerts =
            next_.meter[pair] >= draft_.options.alert_threshold && !next_.has(pair, pair_state::alert);
        next_.state[pair] |= alerts ? pair_state::alert : 0;
        return alerts;
    }

    void end_the_doomed() noexcept {
        for (const auto [target, was] : lists_.doomed_)
            if (const std::optional<Memory> memory = memories_.take(was, target)) {
                const std::uint32_t agent = draft_.observers.next_agent(was);
                report_forgotten(agent != no_index
                                     ? event_of(agent, target)
                                     : SightEvent{draft_.observers.current().agent_ids[was], target},
                                 *memory);
            }
    }

    /// A gained pair goes on from its remembered meter. The look-ups only read the memories, so tasks share
    /// them.
    void recall_gains() noexcept {
        const std::span<const Place> gains = changes_.gains();
        run_over_range(draft_.executor(), gains.size(), events_per_task, [&](Range range) {
            for (std::size_t i = range.first, end = range.first + range.count; i < end; ++i) {
                const auto ahead = [&](std::size_t steps) { return std::min(i + steps * lead, end - 1); };
                memories_.prefetch<0>(gains[ahead(3)].agent, next_.gained[ahead(3)].target);
                memories_.prefetch<1>(gains[ahead(2)].agent, next_.gained[ahead(2)].target);
                memories_.prefetch<2>(gains[ahead(1)].agent, next_.gained[ahead(1)].target);
                SIGHTLANE_PREFETCH(&next_.state[gains[ahead(1)].pair]);
                SIGHTLANE_PREFETCH(&next_.meter[gains[ahead(1)].pair]);
                SIGHTLANE_PREFETCH(&next_.visibility[gains[ahead(1)].pair]);
                lists_.recalls_[i] = recall(gains[i], next_.gained[i].target);
            }
        });
        for (std::size_t i = 0; i < gains.size(); ++i) {
            const Recall& found = lists_.recalls_[i];
            if (found.memory)
                memories_.remove(gains[i].agent, found.memory);
            next_.calmed.push_back_if(found.calmed, next_.gained[i]);
            next_.alerted.push_back_if(found.alerted, next_.gained[i]);
        }
    }

    SIGHTLANE_INLINE Recall recall(Place gain, std::uint64_t target) noexcept {
        Recall found{memories_.find(gain.agent, target), false, false};
        if (found.memory) {
            const Memory memory = memories_.get(found.memory);
            next_.meter[gain.pair] = memory.awareness(draft_.drained_on_gain);
            found.calmed = memory.alert && next_.meter[gain.pair] == 0.0F;
            next_.state[gain.pair] |= memory.alert && !found.calmed ? pair_state::alert : 0;
        }
        if (draft_.options.fill_on_gain)
            found.alerted = raise(gain.pair, next_.visibility[gain.pair] * draft_.gain_fill);
        return found;
    }

    /// If every ray between two agents was blocked, the last clear one is all that the observer knows.
    [[nodiscard]] SIGHTLANE_INLINE Sighting last_known(Place loss, std::uint64_t target) const noexcept {
        if (!former_.has_occlusion() || former_.has(loss.pair, pair_state::clear))
            return former_.last_look(loss.pair);
        Sighting last;
        for (std::uint32_t pair = loss.pair, end = former_.pairs_of(loss.agent).end;
             pair < end && draft_.targets.current().ids[former_.target[pair]] == target; ++pair) {
            if (former_.has(pair, pair_state::clear))
                return former_.last_look(pair);
            if (const Sighting other = sightings_[former_.sighting[pair]]; other.seconds > last.seconds)
                last = other;
        }
        // A held agent can stay seen after the only point that had a clear ray has despawned.
        return last.seconds != Sighting{}.seconds ? last : former_.last_look(loss.pair);
    }

    void remember_losses() noexcept {
        const std::span<const Place> losses = changes_.losses();
        // Backwards, since the last added is listed first.
        for (std::size_t i = losses.size(); i-- > 0;) {
            const std::size_t ahead = i - std::min(i, lead);
            const Place coming = losses[ahead];
            SIGHTLANE_PREFETCH(&former_.positions[former_.target[coming.pair]]);
            SIGHTLANE_PREFETCH(&former_.meter[coming.pair]);
            if (const std::uint32_t agent = draft_.observers.next_agent(coming.agent); agent != no_index)
                memories_.prefetch_for_add(agent, next_.lost[ahead].target);
            if (former_.has_occlusion() && !former_.has(coming.pair, pair_state::clear))
                sightings_.prefetch(former_.sighting[coming.pair]);

            const SightEvent& loss = next_.lost[i];
            Memory memory{loss.target, former_.seconds,
                          former_.drained + double{former_.meter[losses[i].pair]},
                          last_known(losses[i], loss.target), former_.has(losses[i].pair, pair_state::alert)};
            if (ends_at_once(draft_, loss)) {
                report_forgotten(loss, memory);
                continue;
            }
            if (memory.empty_at <= next_.drained && std::exchange(memory.alert, false))
                next_.calmed.push_back(loss);
            memories_.add(draft_.observers.next_agent(losses[i].agent), memory);
        }
    }

    void apply_stimuli() noexcept {
        // By falling ids, since the last added is listed first; a pair's own stay in call order.
        Indices& order = lists_.stimulus_order_;
        std::iota(order.begin(), order.end(), 0U);
        std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            return ids_of(stimuli_[a]) != ids_of(stimuli_[b]) ? ids_of(stimuli_[a]) > ids_of(stimuli_[b])
                                                              : a < b;
        });
        for (const std::uint32_t i : order) {
            const Stimulus3& stimulus = stimuli_[i];
            const std::uint32_t agent = draft_.observers.next().find_agent(stimulus.observer);
            const Sighting news{next_.seconds - double{stimulus.age_seconds}, stimulus.position};
            if (agent == no_index || draft_.age().has_expired(news.seconds))
                continue;
            const std::uint32_t pair = next_.find_seen(agent, draft_.targets.next(), stimulus.target);
            if (pair != no_index ? raise(pair, stimulus.amount) : remember_news(agent, stimulus, news)) {
                SightEvent event = event_of(agent, stimulus.target);
                event.target_index = draft_.targets.next().find_first_index(stimulus.target);
                next_.alerted.push_back(event);
            }
        }
    }

    /// Returns whether it alerts the pair.
    bool remember_news(std::uint32_t agent, const Stimulus3& stimulus, const Sighting& news) noexcept {
        const Memory known = memories_.take(agent, stimulus.target)
                                 .value_or(Memory{stimulus.target, -DBL_MAX, 0.0, {}, false});
        const float meter = raised(known.awareness(next_.drained), stimulus.amount);
        const bool alert = known.alert || meter >= draft_.options.alert_threshold;
        memories_.add(agent,
                      {stimulus.target, std::max(news.seconds, known.seconds), next_.drained + double{meter},
                       news.seconds >= known.last.seconds ? news : known.last, alert});
        return alert && !known.alert;
    }

    Remembering& lists_;
    const Draft& draft_;
    const Changes& changes_;
    const Frame& former_;
    Frame& next_;
    Memories& memories_;
    const Sightings& sightings_;
    std::span<const Stimulus3> stimuli_;
};

bool Remembering::list_doomed(const Draft& draft, const Memories& memories) noexcept {
    const Roster& observers = draft.observers.current();
    bool room = true;
    const auto doom = [&](std::uint32_t was, std::uint64_t target) {
        room = room && doomed_.reserve_more(1);
        if (room)
            doomed_.push_back({target, was});
        return room;
    };
    doomed_.set_size(0);
    for (std::uint32_t was = 0; draft.observers.changed() && was < observers.agent_count(); ++was)
        if (draft.observers.next_agent(was) == no_index)
            memories.for_each_of(was, [&](const Memory& memory) { return doom(was, memory.target); });
    for (const IdPair ids : draft.forgets.pairs())
        if (const std::uint32_t was = observers.find_agent(ids.observer); was != no_index)
            doom(was, ids.target);
    for (const std::uint64_t target : draft.forgets.targets())
        memories.for_each_who_remembers(target, [&](std::uint32_t was) { doom(was, target); });
    // Their events then make one run, which is quick to merge.
    std::sort(doomed_.begin(), doomed_.end(), [](const Doomed& a, const Doomed& b) {
        return a.former_agent != b.former_agent ? a.former_agent < b.former_agent : a.target < b.target;
    });
    return room;
}

bool Remembering::make_room(const Draft& draft, const Changes& changes, State& state) noexcept {
    Frame& next = draft.next;
    const Memories& memories = state.memories;
    const std::size_t gains = changes.gains().size(), losses = changes.losses().size();
    const std::size_t stimuli = state.queue.stimuli.size();
    is_idle_ = gains + losses + stimuli + changes.alerts().size() == 0 && !draft.observers.changed() &&
               draft.forgets.empty() && !memories.has_any_due(draft.age(), next.drained);
    if (is_idle_) {
        next.clear_memory_events();
        return true;
    }

    std::size_t ended = 0, alert_losses = 0,
                dated = draft.former.last_looks.empty() ? stimuli : stimuli + losses;
    for (std::size_t i = 0; i < losses; ++i) {
        ended += ends_at_once(draft, next.lost[i]) ? 1U : 0U;
        alert_losses += draft.former.has(changes.losses()[i].pair, pair_state::alert) ? 1U : 0U;
        dated += draft.former.has(changes.losses()[i].pair, pair_state::clear) ? 0U : 1U;
    }
    if (!list_doomed(draft, memories) ||
        !state.memories.reserve(draft.observers, losses - ended + stimuli, dated))
        return false;

    const MemoryLog::Counts expired = memories.most_expired(draft.age());
    const std::size_t recalled = std::min(gains, memories.count());
    // A gain alerts only with a remembered meter, unless one update's fill is enough.
    const std::size_t alert_gains = draft.gain_fill < draft.options.alert_threshold ? recalled : gains;
    const std::size_t forgotten = ended + doomed_.size() + expired.live;
    return recalls_.resize_roomily(gains) && stimulus_order_.resize(stimuli) &&
           next.alerted.make_room(changes.alerts().size() + alert_gains + stimuli) &&
           next.calmed.make_room(alert_losses + doomed_.size() + expired.alert + recalled +
                                 memories.most_calmed(next.drained)) &&
           next.forgotten.make_room(forgotten) &&
           next.forgotten_in_2d.make_room(draft.scene.dimension == 2 ? forgotten : 0);
}

void Remembering::commit(const Draft& draft, const Changes& changes, State& state) noexcept {
    if (is_idle_)
        return;
    Pass(*this, draft, changes, state).run();

    // The former frame's events are no longer valid, so the sorts may use their room.
    Frame& next = draft.next;
    Frame& spent = state.frame();
    sort_events(next.alerted, spent.alerted);
    sort_events(next.calmed, spent.calmed);
    sort_events(next.forgotten, spent.forgotten);
    const auto find_target_indices = [&](auto& events) {
        run_over_range(draft.executor(), events.size(), events_per_task, [&](Range range) {
            draft.targets.next().find_target_indices(std::span(events.data() + range.first, range.count));
        });
    };
    find_target_indices(next.calmed);
    find_target_indices(next.forgotten);
    if (draft.scene.dimension == 2)
        next.narrow_forgotten();
}

} // namespace sightlane::tracking
