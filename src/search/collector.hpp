// Where the cone test sends its hits.
#pragma once

#include "src/scene/pair_list.hpp"
#include "src/search/request.hpp"

#include <bit>

namespace sightlane::search {

/// Some of a block's observers: bit i is observer i of the block.
using ObserverSet = std::uint64_t;
static_assert(kernels::block_size == 64);

/// From `first` to `end`, which is later.
constexpr ObserverSet observers_from(std::uint32_t first, std::uint32_t end) noexcept {
    assert(first < end && end <= kernels::block_size);
    return ~ObserverSet{0} >> (kernels::block_size - (end - first)) << first;
}

constexpr ObserverSet only(std::uint32_t observer) noexcept { return ObserverSet{1} << observer; }

template <class Visit>
SIGHTLANE_INLINE void for_each_observer(ObserverSet set, Visit visit) noexcept {
    for (; set != 0; set &= set - 1)
        visit(static_cast<std::uint32_t>(std::countr_zero(set)));
}

/// The outcome of one queue of probes.
struct Hits {
    const kernels::ObserverBlock& block;
    const kernels::Probes& probes; ///< Those that hit.
    const kernels::SortedTargets& targets;
    const std::uint32_t* probe_ends;
    std::uint32_t count;
    ObserverSet present;  ///< Whose they are, in order.
    ObserverSet finished; ///< Those of them that will have no more.

    /// Whether an observer could see a target further away than this.
    [[nodiscard]] bool sees_beyond(std::uint32_t observer, float radius) const noexcept {
        return block.cone[1][observer] > radius && block.sees_layers[observer] != 0;
    }

    /// How many belong to this observer and those before it.
    [[nodiscard]] std::uint32_t end_of(std::uint32_t observer) const noexcept {
        return probes.hits_before[probe_ends[observer]];
    }
};

/// The most hits in a queue.
constexpr std::size_t most_hits = kernels::Probes::capacity * kernels::probe_width;

/// Each task has its own.
class Collector {
public:
    /// Writes `rows[observer]` for each finished observer.
    virtual void add(const Hits& hits, scene::Row* rows) noexcept = 0;

    /// It has no use for the targets of an unfinished observer that come after this.
    [[nodiscard]] virtual kernels::Neighbour cutoff(std::uint32_t /*observer*/) const noexcept {
        return kernels::no_cutoff;
    }

    std::uint32_t group_size = 1;                       ///< How many observers may be unfinished at once.
    std::size_t queue_size = kernels::Probes::capacity; ///< The most probes that it takes at once.
    /// The finished observers whose row could lack targets from beyond the search radius. It only adds to
    /// them.
    ObserverSet inconclusive = 0;

protected:
    ~Collector() = default;
};

} // namespace sightlane::search
