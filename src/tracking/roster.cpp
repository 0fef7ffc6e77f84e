#include "src/tracking/roster.hpp"

#include <algorithm>

namespace sightlane::tracking {

std::uint32_t Roster::first_repeat() const noexcept {
    for (std::uint32_t i = 0; i < size(); ++i)
        if (first_of_agent_at(i) != i)
            return i;
    return no_index;
}

std::uint32_t Roster::find_agent(std::uint64_t id) const noexcept {
    std::uint32_t agent[1];
    find_agents({id}, agent);
    return agent[0];
}

bool Roster::assign(const Roster& other) noexcept {
    return assign_lists(*this, other, &Roster::ids, &Roster::rank_of, &Roster::agent_of, &Roster::by_rank,
                        &Roster::agent_ids, &Roster::first_rank);
}

bool Rosters::prepare_copy(const Roster& other) noexcept {
    changed_ = true;
    return rosters_[1 - current_].assign(other);
}

bool Rosters::prepare(std::span<const std::uint64_t> ids) noexcept {
    changed_ = !std::equal(ids.begin(), ids.end(), current().ids.begin(), current().ids.end());
    if (!changed_)
        return true;
    Roster& next = rosters_[1 - current_];
    const std::size_t count = ids.size();
    const std::size_t most = std::max<std::size_t>(count, current().size());
    if (!(next.ids.assign(ids) && next.rank_of.resize(count) && next.agent_of.resize(count) &&
          next.by_rank.resize(count) && next.agent_ids.resize(count) && next.first_rank.resize(count + 1) &&
          moved_.resize(most) && next_index_.resize(most) && next_agent_.resize(most) &&
          former_agent_.resize(most)))
        return false;
    rank(next);
    match(next);
    return true;
}

/// Merges those that kept their index, which are in order already, with the rest.
void Rosters::rank(Roster& next) noexcept {
    const Roster& former = current();
    const auto stayed = [&](std::uint32_t i) {
        return i < former.size() && i < next.size() && former.ids[i] == next.ids[i];
    };
    const auto before = [&](std::uint32_t a, std::uint32_t b) {
        return next.ids[a] != next.ids[b] ? next.ids[a] < next.ids[b] : a < b;
    };
    moved_.set_size(0);
    for (std::uint32_t i = 0; i < next.size(); ++i)
        if (!stayed(i))
            moved_.push_back(i);
    std::sort(moved_.begin(), moved_.end(), before);

    std::uint32_t rank = 0;
    std::uint32_t agents = 0;
    const auto enrol = [&](std::uint32_t index) {
        if (agents == 0 || next.agent_ids[agents - 1] != next.ids[index]) {
            next.agent_ids[agents] = next.ids[index];
            next.first_rank[agents++] = rank;
        }
        next.agent_of[index] = agents - 1;
        next.rank_of[index] = rank;
        next.by_rank[rank++] = index;
    };
    const std::uint32_t* moved = moved_.begin();
    for (const std::uint32_t index : former.by_rank)
        if (stayed(index)) {
            while (moved != moved_.end() && before(*moved, index))
                enrol(*moved++);
            enrol(index);
        }
    while (moved != moved_.end())
        enrol(*moved++);
    assert(rank == next.size());
    next.first_rank[agents] = rank;
    next.first_rank.set_size(agents + 1);
    next.agent_ids.set_size(agents);
}

void Rosters::match(const Roster& next) noexcept {
    const Roster& former = current();
    std::fill_n(former_agent_.data(), next.agent_count(), no_index);
    std::uint32_t agent = 0;
    for (std::uint32_t was = 0; was < former.agent_count(); ++was) {
        while (agent < next.agent_count() && next.agent_ids[agent] < former.agent_ids[was])
            ++agent;
        const bool stays = agent < next.agent_count() && next.agent_ids[agent] == former.agent_ids[was];
        next_agent_[was] = stays ? agent : no_index;
        if (stays)
            former_agent_[agent] = was;
        for (std::uint32_t i = 0; i < former.size_of(was); ++i)
            next_index_[former.indices_of(was)[i]] =
                stays && i < next.size_of(agent) ? next.indices_of(agent)[i] : no_index;
    }
}

} // namespace sightlane::tracking
