// The targets that are known and not seen. There may be several for each pair in view, so an update visits
// only those that change.
//
// New memories go into the young log. When that has outgrown its hash table, or holds many that were removed,
// a sweep moves the live ones into the old log, oldest first and a few in each update. Once the young log is
// empty the two change places. So no update has to rebuild anything.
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
    [[nodiscard]] std::uint32_t count(std::uint32_t agent) const noexcept {
        return owners_[owner_of_[agent]].count;
    }
    [[nodiscard]] std::optional<Memory> find(std::uint32_t agent, std::uint64_t target) const noexcept;

    /// Calls `visit(memory)` for each of an agent's, latest first, for as long as it returns true.
    template <class Visit>
    void for_each_of(std::uint32_t agent, Visit visit) const noexcept {
        const Owner& owner = owners_[owner_of_[agent]];
        for (const std::size_t i : {young_, 1 - young_})
            for (Link link = owner.latest[i]; link >= logs_[i].first(); link = logs_[i][link].same_owner)
                if (logs_[i].is_live(link) && !visit(logs_[i].get(link)))
                    return;
    }

    /// Calls `visit(agent, target)` for every memory.
    template <class Visit>
    void for_each(Visit visit) const noexcept {
        for (const MemoryLog& log : logs_)
            log.for_each_before(log.end(),
                                [&](Link link) { visit(owners_[log[link].owner].agent, log[link].target); });
    }

    /// See `MemoryLog`.
    SIGHTLANE_INLINE void prefetch_bucket(std::uint32_t agent, std::uint64_t target) const noexcept {
        for (const MemoryLog& log : logs_)
            log.prefetch_bucket(owner_of_[agent], target);
        SIGHTLANE_PREFETCH(&owners_[owner_of_[agent]]);
    }
    SIGHTLANE_INLINE void prefetch_node(std::uint32_t agent, std::uint64_t target) const noexcept {
        for (const MemoryLog& log : logs_)
            log.prefetch_node(owner_of_[agent], target);
    }

    SIGHTLANE_INLINE void prefetch_second_node(std::uint32_t agent, std::uint64_t target) const noexcept {
        for (const MemoryLog& log : logs_)
            log.prefetch_second_node(owner_of_[agent], target);
    }

    /// Makes room for the next roster and `more` memories, of which `backdated` were last seen before their
    /// `seconds` and the rest have one of two times. It changes nothing that can be observed.
    [[nodiscard]] bool reserve(const Rosters& observers, std::size_t more, std::size_t backdated) noexcept;
    /// Goes over to the next roster. Despawned agents must have no memories left.
    void follow(const Rosters& observers) noexcept;

    /// The pair has no memory, and no memory is later than this one.
    SIGHTLANE_INLINE void add(std::uint32_t agent, const Memory& memory) noexcept {
        Owner& owner = owners_[owner_of_[agent]];
        owner.latest[young_] = logs_[young_].append(owner_of_[agent], memory, owner.latest[young_]);
        ++owner.count;
        ++count_;
    }

    /// Removes the pair's memory, if it has one.
    [[nodiscard]] std::optional<Memory> take(std::uint32_t agent, std::uint64_t target) noexcept;

    /// The memories that are too old.
    struct Expiry {
        Link ends[2]; ///< By log.
        MemoryLog::Counts counts;
    };
    /// What it gives holds until the next `reserve`.
    [[nodiscard]] Expiry find_expired(double now, double most_age) const noexcept;

    /// Removes them, and calls `visit(agent, memory)` for each. Those of one update come latest first.
    template <class Visit>
    void expire(const Expiry& expiry, Visit visit) noexcept {
        for (std::size_t i = 0; i < 2; ++i) {
            MemoryLog& log = logs_[i];
            log.for_each_before(expiry.ends[i], [&](Link link) {
                const std::uint32_t coming = log[link - std::min(link - log.first(), 8U)].owner;
                SIGHTLANE_PREFETCH(&owners_[coming]);
                Owner& owner = owners_[log[link].owner];
                --count_;
                count_one_less(owner);
                visit(owner.agent, log.get(link));
            });
            log.drop_until(expiry.ends[i]);
        }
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
        std::uint32_t removed; ///< Its chains hold no more than this many that are not live.
    };

    [[nodiscard]] bool needs_sweep(std::size_t more) const noexcept;
    [[nodiscard]] bool start_sweep(std::size_t more) noexcept;
    [[nodiscard]] bool sweep(std::size_t steps) noexcept;
    void unlink_removed(Owner& owner) noexcept;

    /// Keeps the time that a walk of the owner's chains takes in step with its count.
    SIGHTLANE_INLINE void count_one_less(Owner& owner) noexcept {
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
