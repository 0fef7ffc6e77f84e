#include "src/tracking/state.hpp"

namespace sightlane::tracking {

bool State::assign(const State& other) noexcept {
    if (!(observers.prepare_copy(other.observers.current()) &&
          targets.prepare_copy(other.targets.current()) && spare_frame().assign(other.frame()) &&
          tickets.reserve_for(other.tickets, other.frame()) && queue.reserve_for(other.queue) &&
          memories.assign(other.memories)))
        return false;
    tickets.assign(other.tickets);
    queue.assign(other.queue);
    turn_over();
    return true;
}

void State::shift_origin(Vec3 offset) noexcept {
    frame().shift_origin(offset);
    tickets.shift_origin(frame(), offset);
    memories.shift_origin(offset);
    for (Stimulus3& stimulus : queue.stimuli)
        shift(stimulus.position, offset);
}

Contact3 State::seen_contact(std::uint32_t pair) const noexcept {
    const Frame& now = frame();
    const Sighting last = now.last_look(pair);
    return {.target = targets.current().ids[now.target[pair]],
            .last_seen_seconds = last.seconds,
            .last_seen_position = last.position,
            .visibility = now.visibility[pair],
            .awareness = now.meter[pair],
            .seen = true,
            .alert = now.has(pair, pair_state::alert)};
}

std::optional<Contact3> State::contact(IdPair ids) const noexcept {
    const std::uint32_t agent = observers.current().find_agent(ids.observer);
    if (agent == no_index)
        return std::nullopt;
    if (const Memories::Handle known = memories.find(agent, ids.target))
        return memories.get(known).contact(frame().drained);
    const std::uint32_t pair = frame().find_seen(agent, targets.current(), ids.target);
    return pair != no_index ? std::optional(seen_contact(pair)) : std::nullopt;
}

std::size_t State::contact_count(std::uint64_t observer) const noexcept {
    const std::uint32_t agent = observers.current().find_agent(observer);
    if (agent == no_index)
        return 0;
    return frame().seen.targets_of(observers.current().first_index(agent)).size() + memories.count(agent);
}

} // namespace sightlane::tracking
