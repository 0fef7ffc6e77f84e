#include "src/tracking/groups.hpp"

#include "src/core/tasks.hpp"

namespace sightlane::tracking {
namespace {

/// Folds the pairs from `first` on that join the same two agents, and returns their end.
std::uint32_t fold(const Draft& draft, std::uint32_t first, std::uint32_t row_end) {
    using namespace pair_state;
    Frame& next = draft.next;
    const Roster& targets = draft.targets.next();
    const std::uint32_t agent = targets.agent_of[next.target[first]];
    std::uint32_t any = 0;
    float sum = 0.0F;
    float best = 0.0F;
    std::uint32_t pair = first;
    for (; pair < row_end && targets.agent_of[next.target[pair]] == agent; ++pair) {
        if (pair != first && next.target[pair] != next.target[pair - 1])
            sum += std::exchange(best, 0.0F);
        if (next.has(pair, may_keep) && next.visibility[pair] > best)
            best = next.visibility[pair];
        any |= next.state[pair];
        next.state[pair] &= age | blocked | asked | clear;
    }
    next.state[first] |= any & (may_keep | may_gain);
    next.visibility[first] = (sum + best) / static_cast<float>(targets.size_of(agent));
    return pair;
}

/// Hands the sight and meter of each seen pair in a former row to the first next pair of the same two agents.
void carry_sight(const Draft& draft, std::uint32_t row, Indices& gone) {
    const Frame& former = draft.former;
    Frame& next = draft.next;
    const List<std::uint64_t>& next_ids = draft.targets.next().ids;
    const std::uint64_t observer = draft.observers.current().agent_ids[former.row_agent[row]];
    PairRange rest = next.pairs_of(draft.observers.next_agent(former.row_agent[row]));
    for (std::uint32_t pair = former.row_start[row]; pair < former.row_start[row + 1]; ++pair) {
        if (!former.has(pair, pair_state::seen))
            continue;
        const std::uint64_t target = draft.targets.current().ids[former.target[pair]];
        while (rest.size() != 0 && next_ids[next.target[rest.first]] < target)
            ++rest.first;
        if (rest.size() == 0 || next_ids[next.target[rest.first]] != target ||
            draft.forgets.covers({observer, target})) {
            gone.push_back(pair);
            continue;
        }
        next.state[rest.first] |= former.state[pair] & (pair_state::seen | pair_state::alert);
        next.meter[rest.first] = former.meter[pair];
    }
}

void share_positions(const Roster& targets, List<Vec3>& positions) {
    for (std::uint32_t agent = 0; agent < targets.agent_count(); ++agent) {
        const std::span<const std::uint32_t> points = targets.indices_of(agent);
        const auto finite = std::find_if(points.begin(), points.end(),
                                         [&](std::uint32_t i) { return is_finite(positions[i]); });
        if (finite != points.end())
            for (const std::uint32_t i : points)
                positions[i] = positions[*finite];
    }
}

} // namespace

bool name_selves_by_id(const Roster& observers, const Roster& targets, Indices& selves,
                       scene::Scene& scene) noexcept {
    // If the ids line up, `same_index` is right as it is, and quicker.
    if (observers.size() <= targets.size() &&
        std::equal(observers.ids.begin(), observers.ids.end(), targets.ids.begin()))
        return true;
    if (!selves.resize(observers.size()))
        return false;
    std::uint32_t target = 0;
    for (const std::uint32_t observer : observers.by_rank) {
        const std::uint64_t id = observers.ids[observer];
        while (target < targets.agent_count() && targets.agent_ids[target] < id)
            ++target;
        const bool found = target < targets.agent_count() && targets.agent_ids[target] == id;
        selves[observer] = found ? targets.first_index(target) : no_index;
    }
    scene.same_index = false;
    scene.self = Components<std::uint32_t, 1>{{selves.data()}, selves.size(), false};
    return true;
}

bool copy_without_own_points(const Draft& draft, const scene::PairList& found,
                             scene::PairList& copy) noexcept {
    const scene::Scene& scene = draft.scene;
    const Roster& targets = draft.targets.next();
    if (!copy.resize(scene.observer_count, scene.target_count, found.pair_count()))
        return false;
    std::uint32_t count = 0;
    for (std::uint32_t observer = 0; observer < scene.observer_count; ++observer) {
        const std::uint32_t self = scene.same_index ? observer : scene.self.at(0, observer);
        const std::uint32_t own_agent = self < targets.size() ? targets.agent_of[self] : no_index;
        const std::uint32_t first = count;
        for (const std::uint32_t target : found.targets_of(observer)) {
            copy.targets()[count] = target;
            count += targets.agent_of[target] != own_agent ? 1U : 0U;
        }
        copy.rows()[observer] = {first, count - first};
    }
    copy.keep_first(count);
    return true;
}

bool fold_groups(const Draft& draft, Indices& gone) noexcept {
    if (!gone.reserve(draft.former.seen.pair_count()))
        return false;
    run_over_range(draft.executor(), draft.next.row_count(), 1024, [&](Range range) {
        for (auto row = static_cast<std::uint32_t>(range.first); row < range.first + range.count; ++row)
            for (PairRange rest = draft.next.pairs_in(row); rest.size() != 0;)
                rest.first = fold(draft, rest.first, rest.end);
    });
    gone.set_size(0);
    for (std::uint32_t row = 0; row < draft.former.row_count(); ++row)
        carry_sight(draft, row, gone);
    if (draft.targets.next().has_groups())
        share_positions(draft.targets.next(), draft.next.positions);
    return true;
}

} // namespace sightlane::tracking
