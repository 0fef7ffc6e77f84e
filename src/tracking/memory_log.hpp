// Memories in the order in which they were made.
//
// Needs. There are several memories for each pair in view, and an update must touch only those that change.
// It adds some, looks some up by pair, finds those that have expired or whose meter has emptied, and now and
// then finds all of one target or one observer.
//
// Method. A memory is appended, and never moves. It ends by losing its `live` bit, and its page goes back to
// the pool when that is the first and has no live memory left. Most memories expire in the order in which
// they were made, so adding and expiring run straight through the log. Each page notes its earliest
// deadlines, and one that has nothing due is not opened.
//
// Data. Three chains run through each node: of its pair's hash bucket, of its target's, and of its owner.
// Every link points to an earlier node, so a chain ends by itself where the log begins, and walks pass
// over the nodes that have ended. The memories of one update share their times, which are kept once for each
// run of nodes.
#pragma once

#include "src/tracking/node_pool.hpp"
#include "src/tracking/positions.hpp"
#include "src/tracking/ring.hpp"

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
    double seconds;  ///< From which its age counts: when the pair was last seen, or its latest news was true.
    double empty_at; ///< On the clock `drained`, so that no update has to lower the meter.
    Sighting last;   ///< Earlier than `seconds` if a blocked ray ended sight, or the observer was held.
    bool alert;
};

/// The rule by which memories expire.
struct Age {
    [[nodiscard]] bool has_expired(double seconds) const noexcept { return now - seconds > most; }

    double now, most;
};

class MemoryLog {
public:
    static constexpr std::uint32_t page_size = NodePage::size;

    MemoryLog(const Allocator& allocator, NodePool& pool) noexcept
        : pool_(pool), pages_(allocator), times_(allocator), buckets_(allocator) {
        clear();
    }

    /// The links from `first` up to `end` are in the log, live or not.
    [[nodiscard]] Link first() const noexcept { return pages_.first() * page_size; }
    [[nodiscard]] Link end() const noexcept { return end_; }
    [[nodiscard]] std::uint32_t size() const noexcept { return end_ - first(); }
    [[nodiscard]] bool is_live(Link link) const noexcept { return (page_of(link).live & bit_of(link)) != 0; }
    [[nodiscard]] std::size_t bucket_count() const noexcept { return bucket_count_; }
    [[nodiscard]] std::size_t page_count() const noexcept { return pages_.size(); }

    [[nodiscard]] MemoryNode& operator[](Link link) noexcept {
        return page_of(link).data->nodes[link % page_size];
    }
    [[nodiscard]] const MemoryNode& operator[](Link link) const noexcept {
        return page_of(link).data->nodes[link % page_size];
    }
    [[nodiscard]] SIGHTLANE_INLINE Memory get(Link link) const noexcept {
        const MemoryNode& node = (*this)[link];
        const Times times = times_of(link);
        return {node.target,
                times.seconds,
                node.empty_at,
                {times.sighted, node.position},
                (page_of(link).alert & bit_of(link)) != 0};
    }

    /// A pair's live memory, or `no_link`. Only its latest can be live.
    [[nodiscard]] SIGHTLANE_INLINE Link find(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() == 0)
            return no_link;
        for (Link link = buckets_[pair_bucket(owner, target)]; link >= first();) {
            const MemoryNode& node = (*this)[link];
            if (node.target == target && node.owner == owner)
                return is_live(link) ? link : no_link;
            link = node.same_bucket;
        }
        return no_link;
    }

    /// A look-up misses the cache for its bucket, which is depth 0, and then for each node in the chain.
    template <int depth>
    SIGHTLANE_INLINE void prefetch(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (size() == 0)
            return;
        const Link* link = &buckets_[pair_bucket(owner, target)];
        for (int i = 0; i < depth; ++i) {
            const MemoryNode& node = (*this)[*link > first() ? *link : first()];
            SIGHTLANE_PREFETCH(&node.target);
            link = &node.same_bucket;
        }
        SIGHTLANE_PREFETCH(link);
    }

    SIGHTLANE_INLINE void prefetch_for_append(std::uint32_t owner, std::uint64_t target) const noexcept {
        if (bucket_count_ == 0)
            return;
        SIGHTLANE_PREFETCH(&buckets_[pair_bucket(owner, target)]);
        SIGHTLANE_PREFETCH(&buckets_[target_bucket(target)]);
    }

    /// Calls `visit(node)` for each live memory of a target.
    template <class Visit>
    void for_each_of_target(std::uint64_t target, Visit visit) const noexcept {
        for (Link link = size() != 0 ? buckets_[target_bucket(target)] : no_link; link >= first();
             link = page_of(link).data->same_target[link % page_size])
            if (is_live(link) && (*this)[link].target == target)
                visit((*this)[link]);
    }

    /// The pair has no live memory, and there is room.
    SIGHTLANE_INLINE Link append(std::uint32_t owner, const Memory& memory, Link same_owner) noexcept {
        assert(find(owner, memory.target) == no_link);
        const Link link = end_++;
        const Times times{memory.seconds,
                          memory.last.seconds < memory.seconds ? memory.last.seconds : memory.seconds};
        if (link % page_size == 0) {
            pages_.push_back({.data = pool_.take(), .first_times = times_.end()});
            add_times(link, times);
        } else if (times_[times_.end() - 1] != times) {
            page_of(link).starts_run |= bit_of(link);
            add_times(link, times);
        }
        Page& page = page_of(link);
        page.data->nodes[link % page_size] = {
            memory.target, memory.empty_at, memory.last.position,
            owner,         same_owner,      std::exchange(buckets_[pair_bucket(owner, memory.target)], link)};
        page.data->same_target[link % page_size] =
            std::exchange(buckets_[target_bucket(memory.target)], link);
        page.live |= bit_of(link);
        page.oldest = memory.seconds < page.oldest ? memory.seconds : page.oldest;
        page.alert |= std::uint64_t{memory.alert} << link % page_size;
        const double calms_at[] = {DBL_MAX, memory.empty_at};
        page.first_calm = calms_at[memory.alert] < page.first_calm ? calms_at[memory.alert] : page.first_calm;
        return link;
    }

    void remove(Link link) noexcept {
        const MemoryNode& node = (*this)[link];
        Link& first_in_bucket = buckets_[pair_bucket(node.owner, node.target)];
        first_in_bucket = first_in_bucket == link ? node.same_bucket : first_in_bucket;
        page_of(link).live &= ~bit_of(link);
        page_of(link).alert &= ~bit_of(link);
    }

    [[nodiscard]] bool has_any_due(Age age, double drained) const noexcept {
        return size() != 0 && (end_of_expired_pages(age) != pages_.first() || most_calmed(drained) != 0);
    }

    /// At least as many as `expire` would name, and as many as are alert among those.
    struct Counts {
        std::size_t live = 0, alert = 0;
    };
    void count_expired(Age age, Counts& counts) const noexcept;

    /// Removes the memories that have expired, and calls `visit(link)` for each, latest first.
    template <class Visit>
    SIGHTLANE_INLINE void expire(Age age, Visit visit) noexcept {
        for (std::uint32_t number = end_of_expired_pages(age); number-- > pages_.first();) {
            Page& page = pages_[number];
            if (!age.has_expired(page.oldest))
                continue;
            prefetch_page(number != pages_.first() ? number - 1 : number);
            const std::uint64_t expired = find_expired(number, age);
            for_each_in(number, expired, visit);
            page.live &= ~expired;
            page.alert &= ~expired;
        }
        while (size() >= page_size && pages_[pages_.first()].live == 0)
            drop_first_page();
    }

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

    /// A bit for each live memory from `first` on.
    [[nodiscard]] std::uint64_t live_in_first_page() const noexcept { return pages_[pages_.first()].live; }
    void drop_first_page() noexcept;

    /// Empties the log, and starts its links again. If memory runs out, an empty log stays usable.
    [[nodiscard]] bool restart(std::size_t buckets) noexcept;
    /// Makes room for `more` memories, whose times change no more often than `time_changes`.
    [[nodiscard]] bool reserve(std::size_t more, std::size_t time_changes) noexcept;

    /// `assign` cannot fail after `reserve_for`, which changes nothing that can be observed, if the pool has
    /// the pages and the log has been cleared.
    [[nodiscard]] bool reserve_for(const MemoryLog& other) noexcept;
    void assign(const MemoryLog& other) noexcept;
    void clear() noexcept;

private:
    struct Times {
        double seconds, sighted;

        /// By bits, so that a zero keeps its sign.
        bool operator==(const Times& other) const noexcept {
            return std::memcmp(this, &other, sizeof other) == 0;
        }
    };

    struct Page {
        NodePage* data;
        std::uint32_t first_times;   ///< The place in `times_` of its first node's.
        double oldest = DBL_MAX;     ///< No live memory's `seconds` is earlier.
        double first_calm = DBL_MAX; ///< No alert memory's meter is empty earlier.
        /// A bit for each node. One that starts a run has the next times after those of the node before it.
        std::uint64_t live = 0, alert = 0, starts_run = 0;
    };

    static std::uint64_t bit_of(Link link) noexcept { return std::uint64_t{1} << link % page_size; }

    /// Latest first.
    template <class Visit>
    SIGHTLANE_INLINE static void for_each_in(std::uint32_t page, std::uint64_t bits, Visit visit) noexcept {
        while (bits != 0) {
            const Link link = page * page_size + static_cast<Link>(std::bit_width(bits)) - 1;
            bits ^= bit_of(link);
            visit(link);
        }
    }

    [[nodiscard]] Page& page_of(Link link) noexcept { return pages_[link / page_size]; }
    [[nodiscard]] const Page& page_of(Link link) const noexcept { return pages_[link / page_size]; }
    [[nodiscard]] SIGHTLANE_INLINE const Times& times_of(Link link) const noexcept {
        const Page& page = page_of(link);
        std::uint32_t place = page.first_times;
        if (page.starts_run != 0)
            place += static_cast<std::uint32_t>(std::popcount(page.starts_run & (2 * bit_of(link) - 1)));
        return times_[place];
    }
    void add_times(Link link, Times times) noexcept;

    /// The pairs' buckets come first, and then a sixteenth as many for the targets.
    [[nodiscard]] std::size_t pair_bucket(std::uint32_t owner, std::uint64_t target) const noexcept {
        return static_cast<std::size_t>(hash_of(hash_of(target) + owner) >> 32) & (bucket_count_ - 1);
    }
    [[nodiscard]] std::size_t target_bucket(std::uint64_t target) const noexcept {
        return bucket_count_ + (static_cast<std::size_t>(hash_of(target) >> 32) & (bucket_count_ / 16 - 1));
    }
    /// Ids may differ in their top bits alone, as generations do, so they are folded before the product.
    static std::uint64_t hash_of(std::uint64_t bits) noexcept {
        return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    }

    void prefetch_page(std::uint32_t number) const noexcept;
    [[nodiscard]] std::uint32_t end_of_expired_pages(Age age) const noexcept;
    /// These two return the bits of the memories that are due, and move the page's deadline on.
    [[nodiscard]] std::uint64_t find_expired(std::uint32_t number, Age age) noexcept;
    static std::uint64_t calm_page(Page& page, double drained) noexcept;

    NodePool& pool_;
    Ring<Page> pages_;
    Ring<Times> times_;
    List<Link> buckets_;
    std::size_t bucket_count_; ///< A power of two.
    Link end_;
    std::uint32_t first_alert_page_; ///< The pages before it hold no alert memory.
    double latest_seconds_;
    std::uint32_t last_page_with_old_news_; ///< After it, memories lie in the order in which they expire.
};

} // namespace sightlane::tracking
