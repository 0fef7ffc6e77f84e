#include "src/tracking/waiting.hpp"

namespace sightlane::tracking {
namespace {

bool any_may_wait(const Draft& draft) {
    return !draft.former.waiting.empty() || draft.options.lose_after_seconds != 0.0F;
}

/// Moves `event` on to the first that is not before `ids`, and says whether it is that pair's.
template <class Event>
bool reaches(Event*& event, const Event* end, IdPair ids) {
    while (event != end && ids_of(*event) < ids)
        ++event;
    return event != end && ids_of(*event) == ids;
}

/// Puts the former frame's waiting losses, by their next indices, and the new losses into one list.
void merge_losses(const Draft& draft) {
    Frame& next = draft.next;
    const SightEvent* fresh = next.lost.begin();
    for (WaitingLoss loss : draft.former.waiting) {
        for (; fresh != next.lost.end() && ids_of(*fresh) < ids_of(loss.event); ++fresh)
            next.waiting.push_back({*fresh, next.seconds});
        loss.event.observer_index = draft.observers.next_index(loss.event.observer_index);
        loss.event.target_index = draft.targets.next_index(loss.event.target_index);
        next.waiting.push_back(loss);
    }
    for (; fresh != next.lost.end(); ++fresh)
        next.waiting.push_back({*fresh, next.seconds});
}

} // namespace

bool make_room_for_waiting(const Draft& draft) noexcept {
    Frame& next = draft.next;
    const std::size_t count = draft.former.waiting.size() + next.lost.size();
    next.waiting.set_size(0);
    return !any_may_wait(draft) || (next.waiting.make_room(count) && next.lost.reserve(count));
}

void keep_losses_waiting(const Draft& draft) noexcept {
    if (!any_may_wait(draft))
        return;
    merge_losses(draft);

    Frame& next = draft.next;
    SightEvent* gain = next.gained.begin();
    ForgottenEvent3* forgotten = next.forgotten.begin();
    const std::span<const WaitingLoss> losses = next.waiting.view();
    next.waiting.set_size(0);
    next.lost.set_size(0);
    for (const WaitingLoss loss : losses) {
        const IdPair ids = ids_of(loss.event);
        const bool has_ended =
            loss.event.target_index == no_index || reaches(forgotten, next.forgotten.end(), ids);
        const double waited = next.seconds - loss.since, most{draft.options.lose_after_seconds};
        if (!has_ended && waited <= most && reaches(gain, next.gained.end(), ids))
            gain->observer_index = no_index;
        else if (has_ended || waited >= most)
            next.lost.push_back(loss.event);
        else
            next.waiting.push_back(loss);
    }
    const auto is_struck_out = [](const SightEvent& event) { return event.observer_index == no_index; };
    next.gained.set_size(static_cast<std::size_t>(
        std::remove_if(next.gained.begin(), next.gained.end(), is_struck_out) - next.gained.begin()));
}

} // namespace sightlane::tracking
