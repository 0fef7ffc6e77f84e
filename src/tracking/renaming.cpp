#include "src/tracking/renaming.hpp"

#include "src/core/tasks.hpp"

namespace sightlane::tracking {

bool Renaming::prepare(const Draft& draft) noexcept {
    const Frame& former = draft.former;
    const bool has_cones = draft.observers.current().has_groups() || draft.observers.next().has_groups();
    gone = draft.targets.next().size();
    renamed = (has_cones && draft.observers.changed()) || draft.targets.changed() || !draft.forgets.empty();
    if (renamed) {
        if (!(next_target_.resize(draft.targets.current().size()) && targets_.resize(former.pair_count()) &&
              cones_.resize(has_cones ? former.pair_count() : 0)))
            return false;
        rename_targets(draft);
        if (has_cones)
            rename_cones(draft);
    }
    targets = former.pair_count() == 0 ? kernels::no_pairs : renamed ? targets_.data() : former.target.data();
    cones = former.pair_count() == 0 ? kernels::no_pairs : renamed ? cones_.data() : former.cone.data();
    return true;
}

void Renaming::rename_targets(const Draft& draft) noexcept {
    const Frame& former = draft.former;
    const Roster& roster = draft.targets.current();
    for (std::uint32_t i = 0; i < roster.size(); ++i)
        next_target_[i] = std::min(draft.targets.next_index(i), gone);
    for (const std::uint64_t id : draft.forgets.targets())
        if (const std::uint32_t agent = roster.find_agent(id); agent != no_index)
            for (const std::uint32_t i : roster.indices_of(agent))
                next_target_[i] = gone;

    run_over_range(draft.executor(), former.pair_count(), 16'384, [&](Range range) {
        const std::span<const std::uint32_t> from = former.target.view().subspan(range.first, range.count);
        std::transform(from.begin(), from.end(), targets_.begin() + range.first,
                       [next = next_target_.data()](std::uint32_t target) { return next[target]; });
    });

    for (const IdPair ids : draft.forgets.pairs()) {
        const std::uint32_t agent = draft.observers.current().find_agent(ids.observer);
        for (std::uint32_t pair = former.find(agent, roster, ids.target), end = former.pairs_of(agent).end;
             pair < end && roster.ids[former.target[pair]] == ids.target; ++pair)
            targets_[pair] = gone;
    }
}

void Renaming::rename_cones(const Draft& draft) noexcept {
    const Frame& former = draft.former;
    for (std::uint32_t row = 0; row < former.row_count(); ++row)
        for (std::uint32_t pair = former.row_start[row]; pair < former.row_start[row + 1]; ++pair) {
            cones_[pair] = draft.observers.next_index(former.observer_at(row, pair));
            if (cones_[pair] == no_index)
                targets_[pair] = gone;
        }
}

} // namespace sightlane::tracking
