#include "src/tracking/memories.hpp"

#include <algorithm>

namespace sightlane::tracking {

bool Memories::needs_sweep(std::size_t more) const noexcept {
    const MemoryLog& young = logs_[young_];
    const bool outgrown = count_ + more > young.bucket_count();
    const bool littered = young.size() - count_ > count_ / 2 + 8;
    const bool short_of_links = young.end() > 1U << 31;
    return outgrown || littered || short_of_links;
}

bool Memories::start_sweep(std::size_t more) noexcept {
    if (!logs_[1 - young_].restart(std::bit_ceil(count_ + more + (count_ + more) / 8 + 64)))
        return false;
    for (Owner& owner : owners_)
        owner.latest[1 - young_] = no_link;
    sweeping_ = true;
    return true;
}

bool Memories::sweep(std::size_t steps) noexcept {
    constexpr std::uint32_t page_size = MemoryLog::page_size;
    const std::size_t old = 1 - young_;
    MemoryLog& from = logs_[young_];
    for (std::size_t done = 0; done < steps && from.size() != 0; done += page_size) {
        const Link end = from.first() + std::min(from.size(), page_size);
        if (!logs_[old].reserve(page_size, page_size))
            return false;
        for (Link link = from.first(); link != end; ++link)
            logs_[old].prefetch_bucket(from[link].owner, from[link].target);
        for (Link link = from.first(); link != end; ++link)
            if (from.is_live(link)) {
                Link& latest = owners_[from[link].owner].latest[old];
                latest = logs_[old].append(from[link].owner, from.get(link), latest);
            }
        from.drop_until(end);
    }
    if (from.size() == 0) {
        young_ = old;
        sweeping_ = false;
    }
    return true;
}

bool Memories::reserve(const Rosters& observers, std::size_t more, std::size_t backdated) noexcept {
    if (count_ + more >= std::size_t{1} << 30)
        return false;
    // At this pace the young log grows by a third at most before it is empty.
    const std::size_t steps = 4 * more + 1;
    if (sweeping_ && !sweep(steps))
        return false;
    if (!sweeping_ && needs_sweep(more) && !(start_sweep(more) && sweep(steps)))
        return false;
    const std::size_t agents = observers.next().agent_count();
    return logs_[young_].reserve(more, std::min(more, 2 * backdated + 2)) &&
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

std::optional<Memory> Memories::find(std::uint32_t agent, std::uint64_t target) const noexcept {
    for (const MemoryLog& log : logs_)
        if (const Link* const found = log.find(owner_of_[agent], target))
            return log.get(*found);
    return std::nullopt;
}

std::optional<Memory> Memories::take(std::uint32_t agent, std::uint64_t target) noexcept {
    for (MemoryLog& log : logs_)
        if (Link* const found = log.find(owner_of_[agent], target)) {
            const Memory memory = log.get(*found);
            log.remove(found);
            Owner& owner = owners_[owner_of_[agent]];
            --count_;
            ++owner.removed;
            count_one_less(owner);
            return memory;
        }
    return std::nullopt;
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

Memories::Expiry Memories::find_expired(double now, double most_age) const noexcept {
    Expiry expiry{};
    for (std::size_t i = 0; i < 2; ++i) {
        Link& end = expiry.ends[i] = logs_[i].first();
        for (Link kept = logs_[i].end(); end != kept;)
            if (const Link middle = end + (kept - end) / 2; now - logs_[i].seconds(middle) > most_age)
                end = middle + 1;
            else
                kept = middle;
        const MemoryLog::Counts counts = logs_[i].count_before(end);
        expiry.counts.live += counts.live;
        expiry.counts.alert += counts.alert;
    }
    return expiry;
}

void Memories::shift_origin(Vec3 offset) noexcept {
    for (const MemoryLog& log : logs_)
        log.for_each_before(log.end(), [&](Link link) { shift(log[link].position, offset); });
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
