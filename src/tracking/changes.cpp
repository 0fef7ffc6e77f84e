#include "src/tracking/changes.hpp"

#include "src/core/backend.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

namespace pair_state = kernels::pair_state;

/// How many look-ups ahead to fetch memory for.
constexpr std::size_t lead = 8;

void carry_observers(const Update& update, Memories& memories) {
    const Frame& former = update.former;
    for (std::uint32_t rank = 0; rank < update.next.observers.size(); ++rank) {
        const std::uint32_t was = update.observers.former_rank(rank);
        update.next.latest_memory[rank] = was != no_index ? former.latest_memory[was] : 0;
    }
    for (std::uint32_t rank = 0; rank < former.observers.size() && !update.observers.none(); ++rank)
        if (update.observers.next_rank(rank) == no_index)
            memories.for_each(former.latest_memory[rank], [&](Memory& memory) {
                memories.drop(memory);
                return true;
            });
}

} // namespace

float awareness_of(const Memory& memory, double drained) noexcept {
    const double left = memory.empty_at - drained;
    return static_cast<float>(left < 0.0 ? 0.0 : left > 1.0 ? 1.0 : left);
}

bool Changes::find_news(const Update& update) noexcept {
    Frame& next = update.next;
    found_.set_size(
        active(kernels::tracking_tables).find_news(next.state.data(), next.pair_count(), found_.data()));
    if (!(gained_.make_room(found_.size()) && next.gained.make_room(found_.size()) &&
          next.alerted.make_room(found_.size())))
        return false;
    RowCursor rows(next);
    for (const std::uint32_t slot : found_) {
        const std::uint32_t rank = rows.rank_at(slot);
        const std::uint32_t observer = next.observers.by_rank[rank];
        const std::uint32_t target = next.target[slot];
        const SightEvent event{next.observers.ids[observer], next.targets.ids[target], observer, target};
        if ((next.state[slot] & pair_state::just_alerted) != 0) {
            next.alerted.push_back(event);
        } else {
            next.gained.push_back(event);
            gained_.push_back({event.observer, event.target, slot, rank});
        }
    }
    return true;
}

bool Changes::find_lost(const Update& update, const Indices& moved_to) noexcept {
    const Frame& former = update.former;
    List<SightEvent>& events = update.next.lost;
    found_.set_size(active(kernels::tracking_tables)
                        .find_lost(former.state.data(), moved_to.data(), update.rules.forced,
                                   former.pair_count(), found_.data()));
    if (!(lost_.make_room(found_.size()) && events.make_room(found_.size())))
        return false;
    RowCursor rows(former);
    for (const std::uint32_t slot : found_) {
        const std::uint32_t rank = rows.rank_at(slot);
        const std::uint32_t observer = former.observers.by_rank[rank];
        const std::uint32_t target = former.target[slot];
        const SightEvent event{former.observers.ids[observer], former.targets.ids[target],
                               update.observers.next_index(observer), update.targets.next_index(target)};
        events.push_back(event);
        if (event.observer_index != no_index)
            lost_.push_back({event.observer, event.target, slot, rank});
    }
    return true;
}

bool Changes::find(const Update& update, const Indices& moved_to, Memories& memories) noexcept {
    return found_.resize(std::max(update.former.pair_count(), update.next.pair_count())) &&
           update.next.latest_memory.resize(update.next.observers.size()) && find_news(update) &&
           find_lost(update, moved_to) && memories.reserve(lost_.size());
}

void Changes::recall(const Frame& next, Memories& memories) const noexcept {
    for (std::size_t i = 0; i < gained_.size(); ++i) {
        if (i + 2 * lead < gained_.size())
            memories.prefetch_bucket(gained_[i + 2 * lead].observer, gained_[i + 2 * lead].target);
        if (i + lead < gained_.size())
            memories.prefetch_memory(gained_[i + lead].observer, gained_[i + lead].target);
        const Change& pair = gained_[i];
        if (Memory* memory = memories.find(pair.observer, pair.target)) {
            const float meter = awareness_of(*memory, next.drained);
            next.meter[pair.slot] = meter;
            next.state[pair.slot] |= memory->alert && meter > 0.0F ? pair_state::alert : 0;
            memories.drop(*memory);
        }
    }
}

void Changes::remember(const Update& update, Memories& memories) const noexcept {
    const Frame& former = update.former;
    const List<Link>& latest = update.next.latest_memory;
    memories.tidy(lost_.size(), {latest.data(), latest.size()});
    // Backwards, since the last added is listed first.
    for (std::size_t i = lost_.size(); i-- > 0;) {
        if (i >= lead)
            memories.prefetch_bucket(lost_[i - lead].observer, lost_[i - lead].target);
        const Change& pair = lost_[i];
        const std::uint32_t state = former.state[pair.slot];
        const bool blocked = former.has_occlusion() && (state & pair_state::clear) == 0;
        const Sighting last = blocked ? former.sighting[pair.slot]
                                      : Sighting{former.seconds, former.positions[former.target[pair.slot]]};
        memories.add({.observer = pair.observer,
                      .target = pair.target,
                      .seconds = former.seconds,
                      .empty_at = former.drained + double{former.meter[pair.slot]},
                      .position = last.position,
                      .alert = (state & pair_state::alert) != 0},
                     last.seconds, latest[update.observers.next_rank(pair.rank)]);
    }
}

void Changes::commit(const Update& update, Memories& memories) const noexcept {
    carry_observers(update, memories);
    remember(update, memories);
    memories.forget(update.next.seconds, double{update.options.memory_seconds});
    recall(update.next, memories);
}

} // namespace sightlane::tracking
