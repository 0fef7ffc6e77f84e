// Memories in the order in which they were made, which is also the order in which they expire. So making and
// expiring them read and write straight through the log. Every link points to an earlier memory, so a chain
// ends by itself where the log begins, and expiry unlinks nothing.
#pragma once

#include "src/core/list.hpp"
#include "src/tracking/ring.hpp"
#include "src/tracking/sightings.hpp"

namespace sightlane::tracking {

/// What an observer knows of a target that it does not see.
struct Memory {
    [[nodiscard]] float awareness(double drained) const noexcept {
        const double left = empty_at - drained;
        return static_cast<float>(left < 0.0 ? 0.0 : left > 1.0 ? 1.0 : left);
    }
    [[nodiscard]] Contact3 contact(double drained) const noexcept {
        const float meter = awareness(drained);
        return {.target = target,
                .last_seen_seconds = last.seconds,
                .last_seen_position = last.position,
                .awareness = meter,
                .alert = alert && meter > 0.0F};
    }

    std::uint64_t target;
    double seconds;  ///< Of the last update in which the pair was seen or had a stimulus.
    double empty_at; ///< On the clock `drained`, so that no update has to lower the meter.
    Sighting last;   ///< Earlier than `seconds` only if a blocked ray ended sight.
    bool alert;
};

/// A memory's number in its log.
using Link = std::uint32_t;
inline constexpr Link no_link = 0;

struct MemoryNode {
    std::uint64_t target;
    double empty_at;
    Vec3 position;
    std::uint32_t owner;
    Link same_owner, same_bucket;
};
static_assert(sizeof(MemoryNode) == 40, "the manual states it");

/// Hands out nodes a page at a time, so that a log grows without copying them.
class NodePool {
public:
    static constexpr std::uint32_t page_size = 64;

    explicit NodePool(const Allocator& allocator) noexcept : allocator_(allocator) {}
    NodePool(const NodePool&) = delete;
    NodePool& operator=(const NodePool&) = delete;
    ~NodePool();

    /// Makes sure that this many pages are free.
    [[nodiscard]] bool reserve(std::size_t pages) noexcept;
    [[nodiscard]] MemoryNode* take() noexcept {
        free_.set_size(free_.size() - 1);
        return *free_.end();
    }
    void give_back(MemoryNode* page) noexcept { free_.push_back(page); }

private:
    static constexpr std::size_t slab_pages = 8;
    static constexpr std::size_t slab_bytes = slab_pages * page_size * sizeof(MemoryNode);

    Allocator allocator_;
    List<MemoryNode*> slabs_{allocator_}, free_{allocator_};
};

class MemoryLog {
public:
    static constexpr std::uint32_t page_size = NodePool::page_size;

    MemoryLog(const Allocator& allocator, NodePool& pool) noexcept
        : pool_(pool), pages_(allocator), times_(allocator), buckets_(allocator) {
        clear();
    }

    /// The links from `first` up to `end` are in the log. Those of memories that were removed are not live.
    [[nodiscard]] Link first() const noexcept { return first_; }
    [[nodiscard]] Link end() const noexcept { return end_; }
    [[nodiscard]] std::uint32_t size() const noexcept { return end_ - first_; }
    [[nodiscard]] bool is_live(Link link) const noexcept { return (page_of(link).live & bit_of(link)) != 0; }
    [[nodiscard]] std::size_t bucket_count() const noexcept { return buckets_.size(); }
    [[nodiscard]] std::size_t page_count() const noexcept { return pages_.size(); }

    [[nodiscard]] MemoryNode& operator[](Link link) const noexcept {
        return page_of(link).nodes[link % page_size];
    }
    [[nodiscard]] double seconds(Link link) const noexcept { return times_[times_of(link)].seconds; }
    [[nodiscard]] SIGHTLANE_INLINE Memory get(Link link) const noexcept {
        const MemoryNode& node = (*this)[link];
        const Times times = times_[times_of(link)];
        return {node.target,
                times.seconds,
                node.empty_at,
                {times.sighted, node.position},
                (page_of(link).alert & bit_of(link)) != 0};
    }

    /// The link in the hash table that names a pair's memory, or null.
    [[nodiscard]] SIGHTLANE_INLINE Link* find(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() == 0)
            return nullptr;
        for (Link* link = &bucket(owner, target); *link >= first_;) {
            MemoryNode& node = (*this)[*link];
            if (node.target == target && node.owner == owner)
                return link;
            link = &node.same_bucket;
        }
        return nullptr;
    }

    /// A look-up misses the cache for its bucket, and then for each memory in the chain.
    SIGHTLANE_INLINE void prefetch_bucket(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() != 0)
            SIGHTLANE_PREFETCH(&bucket(owner, target));
    }
    SIGHTLANE_INLINE void prefetch_node(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() != 0)
            prefetch(bucket(owner, target));
    }
    SIGHTLANE_INLINE void prefetch_second_node(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() != 0)
            prefetch(node_or_first(bucket(owner, target)).same_bucket);
    }

    /// Calls `visit(link)` for the live memories before `end`, latest first.
    template <class Visit>
    SIGHTLANE_INLINE void for_each_before(Link end, Visit visit) const noexcept {
        for (std::uint32_t number = (end + page_size - 1) / page_size;
             end != first_ && number-- > pages_.first();) {
            prefetch_page(number - (number != pages_.first() ? 1 : 0));
            for_each_in(number, pages_[number].live & bits_before(number, end), visit);
        }
    }

    /// How many memories from `first` up to `end` are live, and how many of those are alert.
    struct Counts {
        std::size_t live = 0, alert = 0;
    };
    [[nodiscard]] Counts count_before(Link end) const noexcept;

    /// At least as many as `calm` would name.
    [[nodiscard]] std::size_t most_calmed(double drained) const noexcept;

    /// Ends the alert of each memory whose meter is empty, and calls `calmed(node)` for it, latest first.
    template <class Calmed>
    void calm(double drained, Calmed calmed) noexcept {
        while (first_alert_page_ + 1 < pages_.end() && pages_[first_alert_page_].alert == 0)
            ++first_alert_page_;
        for (std::uint32_t number = pages_.end(); number-- > first_alert_page_;) {
            Page& page = pages_[number];
            if (page.first_calm <= drained)
                for_each_in(number, calm_page(page, drained), [&](Link link) { calmed((*this)[link]); });
        }
    }

    /// Empties the log, and starts its links again. If memory runs out, an empty log stays usable.
    [[nodiscard]] bool restart(std::size_t buckets) noexcept;

    /// Makes room for `more` memories, whose times change no more often than `time_changes`.
    [[nodiscard]] bool reserve(std::size_t more, std::size_t time_changes) noexcept;

    /// The pair has no memory, and none in the log is later than this one.
    SIGHTLANE_INLINE Link append(std::uint32_t owner, const Memory& memory, Link same_owner) noexcept {
        assert(find(owner, memory.target) == nullptr && (size() == 0 || seconds(end_ - 1) <= memory.seconds));
        const Link link = end_++;
        if (link % page_size == 0)
            pages_.push_back({.nodes = pool_.take(), .times_before = times_.end() - 1});
        Page& page = page_of(link);
        const Times times{memory.seconds,
                          memory.last.seconds < memory.seconds ? memory.last.seconds : memory.seconds};
        if (times_.size() == 0 || times_[times_.end() - 1] != times) {
            times_.push_back(times);
            page.new_times |= bit_of(link);
        }
        page.nodes[link % page_size] = {
            memory.target, memory.empty_at, memory.last.position,
            owner,         same_owner,      std::exchange(bucket(owner, memory.target), link)};
        page.live |= bit_of(link);
        page.alert |= std::uint64_t{memory.alert} << link % page_size;
        const double calms_at[] = {DBL_MAX, memory.empty_at};
        page.first_calm = calms_at[memory.alert] < page.first_calm ? calms_at[memory.alert] : page.first_calm;
        return link;
    }

    /// Takes what `find` gave. The memory stays in its owner's chain.
    void remove(Link* found) noexcept {
        const Link link = std::exchange(*found, (*this)[*found].same_bucket);
        page_of(link).live &= ~bit_of(link);
        page_of(link).alert &= ~bit_of(link);
    }

    void drop_until(Link link) noexcept;

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed, if the pool has
    /// the pages and the log has been emptied.
    [[nodiscard]] bool reserve_for(const MemoryLog& other) noexcept;
    void assign(const MemoryLog& other) noexcept;
    void clear() noexcept;

private:
    /// The memories of one update mostly share these, so they are kept once for each run.
    struct Times {
        double seconds, sighted;

        /// By bits, so that a zero keeps its sign.
        bool operator==(const Times& other) const noexcept {
            return std::memcmp(this, &other, sizeof other) == 0;
        }
    };

    /// The masks have a bit for each node.
    struct Page {
        MemoryNode* nodes;
        double first_calm = DBL_MAX; ///< No alert memory is empty sooner.
        std::uint64_t live = 0, alert = 0;
        std::uint64_t new_times = 0;
        std::uint32_t times_before; ///< The number of the last times before those that the page adds.
    };

    static std::uint64_t bit_of(Link link) noexcept { return std::uint64_t{1} << link % page_size; }
    static std::uint64_t bits_before(std::uint32_t page, Link end) noexcept {
        return page < end / page_size ? ~std::uint64_t{0} : bit_of(end) - 1;
    }

    template <class Visit>
    SIGHTLANE_INLINE static void for_each_in(std::uint32_t page, std::uint64_t bits, Visit visit) noexcept {
        while (bits != 0) {
            const Link link = page * page_size + static_cast<Link>(std::bit_width(bits)) - 1;
            bits ^= bit_of(link);
            visit(link);
        }
    }

    [[nodiscard]] Page& page_of(Link link) const noexcept { return pages_[link / page_size]; }
    [[nodiscard]] SIGHTLANE_INLINE std::uint32_t times_of(Link link) const noexcept {
        const Page& page = page_of(link);
        std::uint32_t number = page.times_before;
        if (page.new_times != 0)
            number += static_cast<std::uint32_t>(std::popcount(page.new_times & (2 * bit_of(link) - 1)));
        return number;
    }
    [[nodiscard]] Link& bucket(std::uint32_t owner, std::uint64_t target) const noexcept {
        return buckets_[static_cast<std::size_t>(hash_of(hash_of(target) + owner) >> 32) &
                        (buckets_.size() - 1)];
    }
    /// Ids may differ in their top bits alone, as generations do, so they are folded before the product.
    static std::uint64_t hash_of(std::uint64_t bits) noexcept {
        return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    }

    [[nodiscard]] SIGHTLANE_INLINE const MemoryNode& node_or_first(Link link) const noexcept {
        return (*this)[link > first_ ? link : first_];
    }
    SIGHTLANE_INLINE void prefetch(Link link) const noexcept {
        SIGHTLANE_PREFETCH(&node_or_first(link).target);
        SIGHTLANE_PREFETCH(&node_or_first(link).same_bucket);
    }
    void prefetch_page(std::uint32_t number) const noexcept;
    /// Returns the bits of those that it calmed.
    static std::uint64_t calm_page(Page& page, double drained) noexcept;

    NodePool& pool_;
    Ring<Page> pages_;
    Ring<Times> times_;
    List<Link> buckets_; ///< A power of two.
    Link first_, end_;
    std::uint32_t first_alert_page_; ///< None before it has an alert memory.
};

} // namespace sightlane::tracking
