// The targets that are known and not seen, in two logs.
//
// New memories go into the young log. When its hash table no longer fits it, or it holds many that have
// ended, a sweep moves the live ones into the old log, oldest first and a few in each update. Once the young
// log is empty the two change places. So no update has to rebuild anything.
#pragma once

#include "src/tracking/memory_log.hpp"
#include "src/tracking/roster.hpp"

#include <algorithm>
#include <optional>

namespace sightlane::tracking {

/// Observers are named by agent: the current roster's until `follow`, and then the next one's.
class Memories {
public:
    Memories(const Allocator& allocator) noexcept : allocator_(allocator) {}

    [[nodiscard]] std::size_t count() const noexcept { return count_; }
    /// About how many nodes' room a copy would take. It follows the count, once the logs are tidied.
    [[nodiscard]] std::size_t footprint() const noexcept {
        return std::size_t{logs_[0].size()} + logs_[1].size() +
               (logs_[0].bucket_count() + logs_[1].bucket_count()) / 8;
    }
    [[nodiscard]] std::uint32_t count(std::uint32_t agent) const noexcept {
        return owners_[owner_of_[agent]].count;
    }

    /// Where a memory is, until the next `reserve`.
    struct Handle {
        explicit operator bool() const noexcept { return link != no_link; }

        Link link;
        std::uint32_t log;
    };
    [[nodiscard]] SIGHTLANE_INLINE Handle find(std::uint32_t agent, std::uint64_t target) const noexcept {
        const Link link = logs_[0].find(owner_of_[agent], target);
        return link != no_link ? Handle{link, 0} : Handle{logs_[1].find(owner_of_[agent], target), 1};
    }
    [[nodiscard]] SIGHTLANE_INLINE Memory get(Handle memory) const noexcept {
        return logs_[memory.log].get(memory.link);
    }

    /// Calls `visit(memory)` for each of an agent's, latest first, for as long as it returns true.
    template <class Visit>
    void for_each_of(std::uint32_t agent, Visit visit) const noexcept {
        const Owner& owner = owners_[owner_of_[agent]];
        for (const std::size_t i : {young_, 1 - young_})
            for (Link link = owner.latest[i]; link >= logs_[i].first(); link = logs_[i][link].same_owner)
                if (logs_[i].is_live(link) && !visit(logs_[i].get(link)))
                    return;
    }

    /// Calls `visit(agent)` for each that has a memory of a target.
    template <class Visit>
    void for_each_who_remembers(std::uint64_t target, Visit visit) const noexcept {
        for (const MemoryLog& log : logs_)
            log.for_each_of_target(target, [&](const MemoryNode& node) { visit(owners_[node.owner].agent); });
    }

    /// See `MemoryLog::prefetch`.
    template <int depth>
    SIGHTLANE_INLINE void prefetch(std::uint32_t agent, std::uint64_t target) const noexcept {
        for (const MemoryLog& log : logs_)
            log.prefetch<depth>(owner_of_[agent], target);
        if constexpr (depth == 0)
            SIGHTLANE_PREFETCH(&owners_[owner_of_[agent]]);
    }
    SIGHTLANE_INLINE void prefetch_for_add(std::uint32_t agent, std::uint64_t target) const noexcept {
        logs_[young_].prefetch_for_append(owner_of_[agent], target);
        SIGHTLANE_PREFETCH(&owners_[owner_of_[agent]]);
    }

    /// Makes room for the next roster and `more` memories, of which `dated` may have times of their own and
    /// the rest share theirs. It changes nothing that can be observed.
    [[nodiscard]] bool reserve(const Rosters& observers, std::size_t more, std::size_t dated) noexcept;
    /// Goes over to the next roster. Despawned agents must have no memories left.
    void follow(const Rosters& observers) noexcept;

    /// The pair has no memory.
    SIGHTLANE_INLINE void add(std::uint32_t agent, const Memory& memory) noexcept {
        Owner& owner = owners_[owner_of_[agent]];
        owner.latest[young_] = logs_[young_].append(owner_of_[agent], memory, owner.latest[young_]);
        ++owner.count;
        ++count_;
    }

    SIGHTLANE_INLINE void remove(std::uint32_t agent, Handle memory) noexcept {
        logs_[memory.log].remove(memory.link);
        Owner& owner = owners_[owner_of_[agent]];
        ++owner.removed;
        count_one_less(owner);
    }

    /// Removes the pair's memory, if it has one.
    [[nodiscard]] std::optional<Memory> take(std::uint32_t agent, std::uint64_t target) noexcept;

    /// False only if none expires or calms, and the logs need no tidying.
    [[nodiscard]] bool has_any_due(Age age, double drained) const noexcept {
        const MemoryLog& young = logs_[young_];
        return sweeping_ || needs_sweep(0) || young.has_any_due(age, drained);
    }

    [[nodiscard]] MemoryLog::Counts most_expired(Age age) const noexcept {
        MemoryLog::Counts counts;
        for (const MemoryLog& log : logs_)
            log.count_expired(age, counts);
        return counts;
    }

    /// Removes those that have expired, and calls `visit(agent, memory)` for each. Those of one update come
    /// latest first.
    template <class Visit>
    void expire(Age age, Visit visit) noexcept {
        for (MemoryLog& log : logs_)
            log.expire(age, [&](Link link) {
                SIGHTLANE_PREFETCH(&owners_[log[link - std::min(link - log.first(), 8U)].owner]);
                Owner& owner = owners_[log[link].owner];
                count_one_less(owner);
                visit(owner.agent, log.get(link));
            });
    }

    [[nodiscard]] std::size_t most_calmed(double drained) const noexcept {
        return logs_[0].most_calmed(drained) + logs_[1].most_calmed(drained);
    }

    /// Ends the alert of each memory whose meter is empty, and calls `calmed(agent, target)` for it.
    template <class Calmed>
    void calm(double drained, Calmed calmed) noexcept {
        for (MemoryLog& log : logs_)
            log.calm(drained,
                     [&](const MemoryNode& node) { calmed(owners_[node.owner].agent, node.target); });
    }

    void shift_origin(Vec3 offset) noexcept;

    /// On failure nothing changes.
    [[nodiscard]] bool assign(const Memories& other) noexcept;

private:
    /// An observing agent, under a number that it keeps when others spawn and despawn.
    struct Owner {
        std::uint32_t agent; ///< Or, while the number is free, the next that is.
        Link latest[2];      ///< By log.
        std::uint32_t count;
        std::uint32_t
            removed; ///< Since its chains were last tidied. Those that expired are mostly at their ends.
    };

    [[nodiscard]] bool needs_sweep(std::size_t more) const noexcept;
    [[nodiscard]] bool start_sweep(std::size_t more) noexcept;
    [[nodiscard]] bool sweep(std::size_t steps) noexcept;
    void unlink_removed(Owner& owner) noexcept;

    /// Keeps the time that a walk of the owner's chains takes in step with its count.
    SIGHTLANE_INLINE void count_one_less(Owner& owner) noexcept {
        --count_;
        if (owner.removed > --owner.count + 16) [[unlikely]]
            unlink_removed(owner);
    }

    Allocator allocator_;
    NodePool pool_{allocator_};
    MemoryLog logs_[2] = {{allocator_, pool_}, {allocator_, pool_}};
    std::size_t young_ = 0;
    bool sweeping_ = false;
    std::size_t count_ = 0;

    List<Owner> owners_{allocator_};
    std::uint32_t free_owner_ = no_index;
    Indices owner_of_{allocator_}, former_owner_of_{allocator_}; ///< By agent.
};

} // namespace sightlane::tracking
