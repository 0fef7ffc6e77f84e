#include "src/tracking/groups.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

/// Folds the pairs from `first` on that join the same two agents, and returns their end.
std::uint32_t fold(const Update& update, std::uint32_t first) {
    using namespace pair_state;
    const Frame& next = update.next;
    const Roster& targets = update.targets.next();
    const IdPair ids = update.next_ids(first);
    std::uint32_t any = 0;
    float sum = 0.0F;
    float best = 0.0F;
    std::uint32_t slot = first;
    for (; slot < next.pair_count() && update.next_ids(slot) == ids; ++slot) {
        if (slot != first && next.target[slot] != next.target[slot - 1])
            sum += std::exchange(best, 0.0F);
        if (next.has(slot, may_keep) && next.visibility[slot] > best)
            best = next.visibility[slot];
        any |= next.state[slot];
        next.state[slot] &= age | blocked | asked | clear;
    }
    next.state[first] |= any & (may_keep | may_gain);
    next.visibility[first] =
        (sum + best) / static_cast<float>(targets.size_of(targets.agent_of[next.target[first]]));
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

bool fold_groups(const Update& update, Indices& losses) noexcept {
    const Frame& former = update.former;
    const Frame& next = update.next;
    if (!losses.resize(former.seen.pair_count()))
        return false;
    losses.set_size(0);
    std::uint32_t slot = 0;
    for (std::uint32_t was = 0; was < former.pair_count(); ++was) {
        if (!former.has(was, pair_state::seen))
            continue;
        const IdPair ids = update.former_ids(was);
        while (slot < next.pair_count() && update.next_ids(slot) < ids)
            slot = fold(update, slot);
        if (slot == next.pair_count() || update.next_ids(slot) != ids || update.forgets.covers(ids)) {
            losses.push_back(was);
            continue;
        }
        const std::uint32_t first = std::exchange(slot, fold(update, slot));
        next.state[first] |= former.state[was] & (pair_state::seen | pair_state::alert);
        next.meter[first] = former.meter[was];
    }
    while (slot < next.pair_count())
        slot = fold(update, slot);
    return true;
}

} // namespace sightlane::tracking
