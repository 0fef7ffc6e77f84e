#include "src/tracking/frame.hpp"

#include <numeric>

namespace sightlane::tracking {

std::uint32_t Frame::find(std::uint32_t agent, const Roster& targets,
                          std::uint64_t target_id) const noexcept {
    const PairRange row = pairs_of(agent);
    const std::uint32_t* const end = target.begin() + row.end;
    const std::uint32_t* const found = std::partition_point(
        target.begin() + row.first, end, [&](std::uint32_t index) { return targets.ids[index] < target_id; });
    return found != end && targets.ids[*found] == target_id
               ? static_cast<std::uint32_t>(found - target.begin())
               : no_index;
}

bool Frame::resize_rows(std::size_t count) noexcept {
    return row_agent.resize(count) && row_observer.resize(count) && row_start.resize(count + 1) &&
           seen_count.resize(count);
}

void Frame::give_each_a_row(const Roster& observers) noexcept {
    std::iota(row_agent.begin(), row_agent.end(), 0U);
    if (!observers.has_groups())
        return row_observer.refill(observers.by_rank.view());
    for (std::uint32_t agent = 0; agent < row_count(); ++agent)
        row_observer[agent] = observers.first_index(agent);
}

bool Frame::resize_pairs(const Roster& observers, const Roster& targets, std::size_t count) noexcept {
    if (!(milestones.resize(count / milestone_spacing + 1) && target.resize(count) && state.resize(count) &&
          meter.resize(count) && visibility.resize(count) &&
          cone.resize(observers.has_groups() ? count : 0) && sighting.resize(has_occlusion() ? count : 0)))
        return false;
    if (row_count() == observers.size())
        return seen.resize(observers.size(), targets.size(), count);
    if (!seen.resize_empty(observers.size(), targets.size(), count))
        return false;
    std::copy(row_observer.begin(), row_observer.end(), seen.list_filled(row_count()));
    return true;
}

void Frame::index_rows() noexcept {
    std::fill_n(row_start.end(), kernels::max_lanes, 0U);
    std::uint32_t* const all = milestones.data();
    std::uint32_t* milestone = all;
    std::uint32_t row = 0;
    for (const std::uint32_t row_end : row_start.view().subspan(1)) {
        // Four are enough for most rows, and the next row overwrites what is too much.
        std::uint32_t* const end = all + (row_end + milestone_spacing - 1) / milestone_spacing;
        const std::uint32_t four[] = {row, row, row, row};
        std::memcpy(milestone, four, sizeof four);
        if (end - milestone > 4) [[unlikely]]
            std::fill(milestone, end, row);
        milestone = end;
        ++row;
    }
}

void Frame::index_seen(const Roster& targets) noexcept {
    scene::Row* const rows = seen.rows();
    std::uint32_t count = 0;
    for (std::uint32_t row = 0, end = row_count(); row < end; ++row) {
        SIGHTLANE_PREFETCH(rows + row_observer[std::min(row + 24, end - 1)]);
        rows[row_observer[row]] = {count, seen_count[row]};
        count += seen_count[row];
    }
    for (std::size_t i = 0; targets.has_groups() && i < count; ++i)
        seen.targets()[i] = targets.first_of_agent_at(seen.targets()[i]);
    seen.keep_first(count);
}

bool Frame::resize_rays(int dimension, std::size_t count) noexcept {
    return ray_observer.resize(count) && ray_target.resize(count) && ray_observer_index.resize(count) &&
           ray_target_index.resize(count) && ray_ends.resize(2 * static_cast<std::size_t>(dimension) * count);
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
    for (Sighting& look : last_looks)
        shift(look.position, offset);
    for (ForgottenEvent3& event : forgotten)
        shift(event.contact.last_seen_position, offset);
    if (!forgotten_in_2d.empty())
        narrow_forgotten();

    const float by_axis[] = {offset.x, offset.y, offset.z};
    const std::size_t rays = ray_observer.size();
    const std::size_t dimension = rays != 0 ? ray_ends.size() / rays / 2 : 0;
    for (std::size_t array = 0; array < 2 * dimension; ++array)
        for (float& coordinate : std::span(ray_ends.data() + array * rays, rays))
            shift(coordinate, by_axis[array % dimension]);
}

bool Frame::assign(const Frame& other) noexcept {
    static_cast<Clock&>(*this) = other;
    if (!assign_lists(*this, other, &Frame::positions, &Frame::row_agent, &Frame::row_observer,
                      &Frame::row_start, &Frame::seen_count, &Frame::milestones, &Frame::target,
                      &Frame::state, &Frame::meter, &Frame::visibility, &Frame::cone, &Frame::last_looks,
                      &Frame::sighting, &Frame::gained, &Frame::lost, &Frame::alerted, &Frame::calmed,
                      &Frame::forgotten, &Frame::forgotten_in_2d, &Frame::waiting, &Frame::ray_ends,
                      &Frame::ray_observer, &Frame::ray_target, &Frame::ray_observer_index,
                      &Frame::ray_target_index))
        return false;
    std::fill_n(row_start.end(), kernels::max_lanes, 0U);
    return seen.assign(other.seen);
}

} // namespace sightlane::tracking
