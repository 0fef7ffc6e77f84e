#include "src/tracking/groups.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// Folds the pairs from `first` on that join the same two agents, and returns their end.
std::uint32_t fold(const Update& update, std::uint32_t first, std::uint32_t row_end) {
    using namespace pair_state;
    const Frame& next = update.next;
    const Roster& targets = update.targets.next();
    const std::uint32_t agent = targets.agent_of[next.target[first]];
    std::uint32_t any = 0;
    float sum = 0.0F;
    float best = 0.0F;
    std::uint32_t slot = first;
    for (; slot < row_end && targets.agent_of[next.target[slot]] == agent; ++slot) {
        if (slot != first && next.target[slot] != next.target[slot - 1])
            sum += std::exchange(best, 0.0F);
        if (next.has(slot, may_keep) && next.visibility[slot] > best)
            best = next.visibility[slot];
        any |= next.state[slot];
        next.state[slot] &= age | blocked | asked | clear;
    }
    next.state[first] |= any & (may_keep | may_gain);
    next.visibility[first] = (sum + best) / static_cast<float>(targets.size_of(agent));
    return slot;
}

} // namespace

std::size_t skip_own_points(const pairs::Scene& scene, const Roster& targets,
                            pairs::PairList& in_view) noexcept {
    std::size_t count = 0;
    for (std::uint32_t observer = 0; observer < scene.observer_count; ++observer) {
        pairs::Row& row = in_view.rows()[observer];
        if (const std::uint32_t self = scene.same_index ? observer : scene.self.at(0, observer);
            self < targets.size()) {
            std::uint32_t* const first = in_view.targets() + row.first;
            const auto is_own = [&](std::uint32_t target) {
                return targets.agent_of[target] == targets.agent_of[self];
            };
            row.count = static_cast<std::uint32_t>(std::remove_if(first, first + row.count, is_own) - first);
        }
        count += row.count;
    }
    return count;
}

void share_positions(const Roster& targets, const List<Vec3>& positions) noexcept {
    for (std::uint32_t agent = 0; agent < targets.agent_count(); ++agent) {
        const std::span<const std::uint32_t> points = targets.indices_of(agent);
        const auto finite = std::find_if(points.begin(), points.end(),
                                         [&](std::uint32_t i) { return is_finite(positions[i]); });
        if (finite != points.end())
            for (const std::uint32_t i : points)
                positions[i] = positions[*finite];
    }
}

bool fold_groups(const Update& update, Indices& gone) noexcept {
    const Frame& former = update.former;
    const Frame& next = update.next;
    if (!gone.resize(former.seen.pair_count()))
        return false;
    gone.set_size(0);
    for (std::uint32_t agent = 0; agent < update.observers.next().agent_count(); ++agent)
        for (Slots rest = next.row(agent); rest.first != rest.end;)
            rest.first = fold(update, rest.first, rest.end);

    const Roster& observers = update.observers.current();
    const List<std::uint64_t>& next_ids = update.targets.next().ids;
    for (std::uint32_t was = 0; was < observers.agent_count(); ++was) {
        const std::uint32_t agent = update.observers.next_agent(was);
        Slots rest = agent != no_index ? next.row(agent) : Slots{0, 0};
        for (std::uint32_t slot = former.row(was).first; slot < former.row(was).end; ++slot) {
            if (!former.has(slot, pair_state::seen))
                continue;
            const IdPair ids{observers.agent_ids[was], update.targets.current().ids[former.target[slot]]};
            while (rest.first != rest.end && next_ids[next.target[rest.first]] < ids.target)
                ++rest.first;
            if (rest.first == rest.end || next_ids[next.target[rest.first]] != ids.target ||
                update.forgets.covers(ids)) {
                gone.push_back(slot);
                continue;
            }
            next.state[rest.first] |= former.state[slot] & (pair_state::seen | pair_state::alert);
            next.meter[rest.first] = former.meter[slot];
        }
    }
    return true;
}

} // namespace sightlane::tracking
