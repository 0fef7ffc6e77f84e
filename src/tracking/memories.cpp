#include "src/tracking/memories.hpp"

#include <algorithm>

namespace sightlane::tracking {

bool Memories::needs_sweep(std::size_t more) const noexcept {
    const MemoryLog& young = logs_[young_];
    const bool outgrown = count_ + more > young.bucket_count();
    const bool oversized = young.bucket_count() > 16 * (count_ + more + 256);
    const bool littered = young.size() - count_ > count_ / 2 + std::size_t{2} * MemoryLog::page_size;
    const bool short_of_links = young.end() > 1U << 31;
    return outgrown || oversized || littered || short_of_links;
}

bool Memories::start_sweep(std::size_t more) noexcept {
    sweeping_ = logs_[1 - young_].restart(std::bit_ceil(count_ + more + (count_ + more) / 8 + 256));
    return sweeping_;
}

bool Memories::sweep(std::size_t steps) noexcept {
    constexpr std::uint32_t page_size = MemoryLog::page_size;
    const std::size_t old = 1 - young_;
    MemoryLog& from = logs_[young_];
    for (std::size_t done = 0; done < steps && from.size() != 0; ++done) {
        if (!logs_[old].reserve(page_size, page_size))
            return false;
        const auto for_each_live = [&](auto visit) {
            for (std::uint64_t live = from.live_in_first_page(); live != 0; live &= live - 1)
                visit(from.first() + static_cast<Link>(std::countr_zero(live)));
        };
        for_each_live(
            [&](Link link) { logs_[old].prefetch_for_append(from[link].owner, from[link].target); });
        for_each_live([&](Link link) {
            Link& latest = owners_[from[link].owner].latest[old];
            latest = logs_[old].append(from[link].owner, from.get(link), latest);
            ++done;
        });
        from.drop_first_page();
    }
    if (from.size() == 0) {
        from.clear();
        for (Owner& owner : owners_)
            owner.latest[young_] = no_link;
        young_ = old;
        sweeping_ = false;
    }
    return true;
}

bool Memories::reserve(const Rosters& observers, std::size_t more, std::size_t dated) noexcept {
    if (count_ + more >= std::size_t{1} << 30)
        return false;
    // At this pace the young log grows by a third at most before it is empty.
    const std::size_t steps = 4 * more + MemoryLog::page_size;
    if (sweeping_ && !sweep(steps))
        return false;
    if (!sweeping_ && needs_sweep(more) && !(start_sweep(more) && sweep(steps)))
        return false;
    const std::size_t agents = observers.next().agent_count();
    return logs_[young_].reserve(more, std::min(more, 2 * dated + 2)) &&
           (!observers.changed() || (owners_.reserve(agents) && owner_of_.reserve(agents) &&
                                     former_owner_of_.reserve(owner_of_.size())));
}

void Memories::follow(const Rosters& observers) noexcept {
    if (!observers.changed())
        return;
    former_owner_of_.refill(owner_of_.view());
    for (std::uint32_t was = 0; was < former_owner_of_.size(); ++was)
        if (const std::uint32_t owner = former_owner_of_[was]; observers.next_agent(was) == no_index) {
            assert(owners_[owner].count == 0);
            owners_[owner] = {std::exchange(free_owner_, owner), {no_link, no_link}, 0, 0};
        }
    const auto new_owner = [&] {
        if (free_owner_ != no_index)
            return std::exchange(free_owner_, owners_[free_owner_].agent);
        owners_.push_back({});
        return static_cast<std::uint32_t>(owners_.size() - 1);
    };
    owner_of_.set_size(observers.next().agent_count());
    for (std::uint32_t agent = 0; agent < owner_of_.size(); ++agent) {
        const std::uint32_t was = observers.former_agent(agent);
        owner_of_[agent] = was != no_index ? former_owner_of_[was] : new_owner();
        owners_[owner_of_[agent]].agent = agent;
    }
}

std::optional<Memory> Memories::take(std::uint32_t agent, std::uint64_t target) noexcept {
    const Handle found = find(agent, target);
    if (!found)
        return std::nullopt;
    const Memory memory = get(found);
    remove(agent, found);
    return memory;
}

void Memories::unlink_removed(Owner& owner) noexcept {
    for (std::size_t i = 0; i < 2; ++i)
        for (Link* link = &owner.latest[i]; *link >= logs_[i].first();)
            if (logs_[i].is_live(*link))
                link = &logs_[i][*link].same_owner;
            else
                *link = logs_[i][*link].same_owner;
    owner.removed = 0;
}

void Memories::shift_origin(Vec3 offset) noexcept {
    for (MemoryLog& log : logs_)
        for (Link link = log.first(); link != log.end(); ++link)
            shift(log[link].position, offset);
}

bool Memories::assign(const Memories& other) noexcept {
    const std::size_t held = logs_[0].page_count() + logs_[1].page_count();
    const std::size_t wanted = other.logs_[0].page_count() + other.logs_[1].page_count();
    if (!(pool_.reserve(wanted - std::min(wanted, held)) && logs_[0].reserve_for(other.logs_[0]) &&
          logs_[1].reserve_for(other.logs_[1]) && owners_.reserve(other.owners_.size()) &&
          owner_of_.reserve(other.owner_of_.size())))
        return false;
    for (MemoryLog& log : logs_)
        log.clear();
    for (std::size_t i = 0; i < 2; ++i)
        logs_[i].assign(other.logs_[i]);
    young_ = other.young_;
    sweeping_ = other.sweeping_;
    count_ = other.count_;
    owners_.refill(other.owners_.view());
    free_owner_ = other.free_owner_;
    owner_of_.refill(other.owner_of_.view());
    return true;
}

} // namespace sightlane::tracking
