#include "src/tracking/roster.hpp"

#include <algorithm>

namespace sightlane::tracking {
namespace {

bool stayed(const Roster& former, const Roster& next, std::size_t index) {
    return index < former.size() && index < next.size() && former.ids[index] == next.ids[index];
}

} // namespace

std::uint32_t Roster::rank_of(std::uint64_t id) const noexcept {
    const std::uint32_t* found =
        std::partition_point(by_rank.begin(), by_rank.end(), [&](std::uint32_t i) { return ids[i] < id; });
    const bool present = found != by_rank.end() && ids[*found] == id;
    return present ? static_cast<std::uint32_t>(found - by_rank.begin()) : no_index;
}

Status RosterChange::follow(const Roster& former, std::span<const std::uint64_t> ids, Roster& next) noexcept {
    none_ = std::equal(ids.begin(), ids.end(), former.ids.begin(), former.ids.end());
    const std::size_t most = std::max(ids.size(), former.size());
    if (!(moved_.resize(most) && next_index_.resize(most) && next_rank_.resize(most) &&
          former_rank_.resize(most) && next.ids.assign(ids) && next.by_rank.resize(ids.size())))
        return Status::out_of_memory;
    if (none_) {
        next.by_rank.refill(former.by_rank.view());
        return Status::ok;
    }
    moved_.set_size(0);
    for (std::uint32_t i = 0; i < ids.size(); ++i)
        if (!stayed(former, next, i))
            moved_.push_back({ids[i], i});
    std::sort(moved_.begin(), moved_.end(), [](Moved a, Moved b) { return a.id < b.id; });
    if (std::adjacent_find(moved_.begin(), moved_.end(), [](Moved a, Moved b) { return a.id == b.id; }) !=
        moved_.end())
        return Status::invalid_argument;
    return merge(former, next);
}

Status RosterChange::merge(const Roster& former, Roster& next) noexcept {
    std::uint32_t count = 0;
    const auto enrol = [&](std::uint32_t index, std::uint32_t former_rank) {
        next.by_rank[count] = index;
        former_rank_[count] = former_rank;
        return count++;
    };
    const Moved* moved = moved_.begin();
    for (std::uint32_t rank = 0; rank < former.size(); ++rank) {
        const std::uint32_t old_index = former.by_rank[rank];
        const std::uint64_t id = former.ids[old_index];
        for (; moved != moved_.end() && moved->id < id; ++moved)
            enrol(moved->index, no_index);
        std::uint32_t index = stayed(former, next, old_index) ? old_index : no_index;
        if (moved != moved_.end() && moved->id == id) {
            if (index != no_index)
                return Status::invalid_argument;
            index = moved++->index;
        }
        next_index_[old_index] = index;
        next_rank_[rank] = index != no_index ? enrol(index, rank) : no_index;
    }
    for (; moved != moved_.end(); ++moved)
        enrol(moved->index, no_index);
    return Status::ok;
}

} // namespace sightlane::tracking
