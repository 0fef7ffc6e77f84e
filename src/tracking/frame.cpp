#include "src/tracking/frame.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <numeric>

namespace sightlane::tracking {

Slots Frame::find(std::uint32_t observer_agent, const Roster& targets,
                  std::uint32_t target_agent) const noexcept {
    if (observer_agent == no_index || target_agent == no_index)
        return {0, 0};
    const Slots all = row(observer_agent);
    const auto first_from = [&](std::uint32_t agent) {
        return static_cast<std::uint32_t>(
            std::partition_point(target.begin() + all.first, target.begin() + all.end,
                                 [&](std::uint32_t index) { return targets.agent_of[index] < agent; }) -
            target.begin());
    };
    Slots found{first_from(target_agent), 0};
    for (found.end = found.first; found.end < all.end && targets.agent_of[target[found.end]] == target_agent;)
        ++found.end;
    return found;
}

std::uint32_t Frame::find_seen(std::uint32_t observer_agent, const Roster& targets,
                               std::uint32_t target_agent) const noexcept {
    const Slots found = find(observer_agent, targets, target_agent);
    return found.first != found.end && has(found.first, pair_state::seen) ? found.first : no_index;
}

bool Frame::resize_pairs(std::size_t agents, std::size_t count) noexcept {
    return row_start.resize(agents + 1) && observer.resize(count) && target.resize(count) &&
           state.resize(count) && meter.resize(count) && visibility.resize(count) &&
           sighting.resize(has_occlusion() ? count : 0);
}

bool Frame::list_seen(const Roster& observers, const Roster& targets) noexcept {
    const std::size_t count = std::accumulate(seen_count.begin(), seen_count.end(), std::size_t{0});
    if (!seen.resize(observers.size(), targets.size(), count + kernels::max_lanes) ||
        !seen.resize(observers.size(), targets.size(), count))
        return false;
    [[maybe_unused]] const std::size_t packed =
        active(kernels::tracking_tables).pack_seen(state.data(), target.data(), pair_count(), seen.targets());
    assert(packed == count);
    for (std::size_t i = 0; targets.has_groups() && i < count; ++i)
        seen.targets()[i] = targets.first_index(targets.agent_of[seen.targets()[i]]);
    if (observers.has_groups())
        std::fill_n(seen.rows(), observers.size(), pairs::Row{0, 0});
    std::uint32_t first = 0;
    for (std::uint32_t agent = 0; agent < observers.agent_count(); ++agent) {
        seen.rows()[observers.first_index(agent)] = {first, seen_count[agent]};
        first += seen_count[agent];
    }
    return true;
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
    for (Sighting& last : sighting)
        shift(last.position, offset);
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
    return assign_lists(*this, other, &Frame::positions, &Frame::row_start, &Frame::observer, &Frame::target,
                        &Frame::state, &Frame::meter, &Frame::visibility, &Frame::sighting,
                        &Frame::seen_count, &Frame::gained, &Frame::lost, &Frame::alerted, &Frame::calmed,
                        &Frame::forgotten, &Frame::forgotten_in_2d, &Frame::ray_ends, &Frame::ray_observer,
                        &Frame::ray_target, &Frame::ray_observer_index, &Frame::ray_target_index) &&
           list_seen(observers, targets);
}

} // namespace sightlane::tracking
