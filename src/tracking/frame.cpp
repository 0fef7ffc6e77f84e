#include "src/tracking/frame.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// The first slot of a row whose target's key is at least this. Ids and agents both rise along a row.
template <class Key>
std::uint32_t first_from(const List<std::uint32_t>& target, Slots row, const List<Key>& keys, Key key) {
    return static_cast<std::uint32_t>(
        std::partition_point(target.begin() + row.first, target.begin() + row.end,
                             [&](std::uint32_t index) { return keys[index] < key; }) -
        target.begin());
}

} // namespace

Slots Frame::find(std::uint32_t observer_agent, const Roster& targets,
                  std::uint32_t target_agent) const noexcept {
    if (observer_agent == no_index || target_agent == no_index)
        return {0, 0};
    const Slots all = row(observer_agent);
    Slots found{first_from(target, all, targets.agent_of, target_agent), 0};
    for (found.end = found.first; found.end < all.end && targets.agent_of[target[found.end]] == target_agent;)
        ++found.end;
    return found;
}

std::uint32_t Frame::find_seen(std::uint32_t observer_agent, const Roster& targets,
                               std::uint64_t target_id) const noexcept {
    const Slots all = row(observer_agent);
    const std::uint32_t slot = first_from(target, all, targets.ids, target_id);
    return slot != all.end && targets.ids[target[slot]] == target_id && has(slot, pair_state::seen)
               ? slot
               : no_index;
}

bool Frame::resize_pairs(const Roster& observers, const Roster& targets, std::size_t count) noexcept {
    return row_start.resize(observers.agent_count() + 1) &&
           milestones.resize(count / milestone_spacing + 1) &&
           cone.resize(observers.has_groups() ? count : 0) && target.resize(count) && state.resize(count) &&
           meter.resize(count) && visibility.resize(count) && sighting.resize(has_occlusion() ? count : 0) &&
           seen_count.resize(observers.agent_count()) && seen.resize(observers.size(), targets.size(), count);
}

void Frame::set_milestones() noexcept {
    std::uint32_t* const all = milestones.data();
    std::uint32_t* milestone = all;
    std::uint32_t agent = 0;
    for (const std::uint32_t row_end : row_start.view().subspan(1)) {
        // Four are enough for most rows, and the next row overwrites what is too much.
        std::uint32_t* const end = all + (row_end + milestone_spacing - 1) / milestone_spacing;
        const std::uint32_t four[] = {agent, agent, agent, agent};
        std::memcpy(milestone, four, sizeof four);
        if (end - milestone > 4) [[unlikely]]
            std::fill(milestone, end, agent);
        milestone = end;
        ++agent;
    }
}

void Frame::index_seen(const Roster& observers, const Roster& targets) noexcept {
    pairs::Row* const rows = seen.rows();
    if (observers.has_groups())
        std::fill_n(rows, observers.size(), pairs::Row{0, 0});
    std::uint32_t count = 0;
    for (std::uint32_t agent = 0, agents = observers.agent_count(); agent < agents; ++agent) {
        SIGHTLANE_PREFETCH(rows + observers.by_rank[std::min(agent + 24, agents - 1)]);
        rows[observers.first_index(agent)] = {count, seen_count[agent]};
        count += seen_count[agent];
    }
    for (std::size_t i = 0; targets.has_groups() && i < count; ++i)
        seen.targets()[i] = targets.first_index(targets.agent_of[seen.targets()[i]]);
    seen.keep_first(count);
}

void Frame::narrow_forgotten() noexcept {
    forgotten_in_2d.set_size(0);
    for (const ForgottenEvent3& event : forgotten)
        forgotten_in_2d.push_back({event.observer, event.target, event.observer_index, event.target_index,
                                   narrow<2>(event.contact)});
}

void Frame::shift_origin(Vec3 offset) noexcept {
    for (Vec3& position : positions)
        shift(position, offset);
    for (ForgottenEvent3& event : forgotten)
        shift(event.contact.last_seen_position, offset);
    if (forgotten_in_2d.size() != 0)
        narrow_forgotten();
    const float by_axis[] = {offset.x, offset.y, offset.z};
    const std::size_t rays = ray_observer.size();
    for (std::size_t i = 0; i < ray_ends.size(); ++i)
        shift(ray_ends[i], by_axis[i % (ray_ends.size() / 2) / rays]);
}

bool Frame::assign(const Frame& other, const Roster& observers, const Roster& targets) noexcept {
    static_cast<Clock&>(*this) = other;
    if (!(assign_lists(*this, other, &Frame::positions, &Frame::row_start, &Frame::milestones, &Frame::cone,
                       &Frame::target, &Frame::state, &Frame::meter, &Frame::visibility, &Frame::sighting,
                       &Frame::seen_count, &Frame::gained, &Frame::lost, &Frame::alerted, &Frame::calmed,
                       &Frame::forgotten, &Frame::forgotten_in_2d, &Frame::ray_ends, &Frame::ray_observer,
                       &Frame::ray_target, &Frame::ray_observer_index, &Frame::ray_target_index) &&
          seen.resize(observers.size(), targets.size(), other.seen.pair_count())))
        return false;
    std::copy_n(other.seen.targets(), seen.pair_count(), seen.targets());
    std::copy_n(other.seen.rows(), observers.size(), seen.rows());
    return true;
}

} // namespace sightlane::tracking
