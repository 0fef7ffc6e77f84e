// The targets that were seen and are no longer. There may be several for each pair in view, so an update must
// not visit them: they lie in a ring in order of time, forgetting moves the ring's start, and a meter is kept
// as the moment at which it will be empty. Every link points to an earlier memory, so a chain ends by itself
// at the first that is forgotten, and nothing is ever unlinked.
#pragma once

#include "src/core/memory.hpp"

#include <sightlane/vectors.hpp>

namespace sightlane::tracking {

/// A memory's number in order of arrival, from 1.
using Link = std::uint64_t;

/// One cache line.
struct Memory {
    std::uint64_t observer;
    std::uint64_t target;
    double seconds;  ///< Of the last update in which the pair counted as seen.
    double empty_at; ///< On the clock `Frame::drained`.
    Vec3 position;
    bool alert;
    bool live = true;
    bool backdated = false; ///< `position` is from before `seconds`.
    Link same_observer = 0;
    Link same_bucket = 0;
};

class Memories {
public:
    Memories(const Allocator& allocator) noexcept : allocator_(allocator) {}

    /// Makes room to `add` this many, and changes nothing that can be observed.
    [[nodiscard]] bool reserve(std::size_t more) noexcept;

    /// Call between `reserve` and `add`. It may renumber, so it takes every observer's latest link.
    void tidy(std::size_t more, std::span<Link> latest) noexcept;

    /// The pair has no live memory, and no memory is later than this one.
    void add(Memory memory, double sighted, Link& latest) noexcept;

    /// When the target was at the position of a memory in this ring.
    [[nodiscard]] double sighted_seconds(const Memory& memory) const noexcept {
        return memory.backdated ? backdates_[static_cast<std::size_t>(&memory - ring_.data())]
                                : memory.seconds;
    }

    [[nodiscard]] Memory* find(std::uint64_t observer, std::uint64_t target) const noexcept;
    void drop(Memory& memory) noexcept;
    void forget(double now, double max_age) noexcept;

    /// A look-up misses the cache twice: once for its bucket, then for the memory that this names.
    void prefetch_bucket(std::uint64_t observer, std::uint64_t target) const noexcept;
    void prefetch_memory(std::uint64_t observer, std::uint64_t target) const noexcept;

    /// An observer's memories, latest first, for as long as `visit` returns true.
    template <class Visit>
    void for_each(Link latest, Visit visit) const noexcept {
        for (Link link = latest; link >= first_; link = at(link).same_observer)
            if (at(link).live && !visit(at(link)))
                return;
    }

    /// On failure nothing changes.
    [[nodiscard]] bool assign(const Memories& other) noexcept;

private:
    [[nodiscard]] Memory& at(Link link) const noexcept { return ring_[link & (capacity_ - 1)]; }
    [[nodiscard]] Link& bucket(std::uint64_t observer, std::uint64_t target) const noexcept;
    void put(Link link, const Memory& memory, double sighted) noexcept;
    [[nodiscard]] bool grow(std::size_t capacity) noexcept;
    void copy_ring(const Memories& other) noexcept;
    void rehash() noexcept;

    Allocator allocator_;
    Storage<Memory> ring_{allocator_};
    Storage<double> backdates_{allocator_}; ///< Beside the ring, so that a memory stays one cache line.
    Storage<Link> buckets_{allocator_};
    std::size_t capacity_ = 0; ///< Of all three: 0 or a power of two.
    std::size_t live_ = 0;
    Link first_ = 1;
    Link end_ = 1;
};

} // namespace sightlane::tracking
