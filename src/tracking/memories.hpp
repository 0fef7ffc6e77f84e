// The targets that are known and not seen. There may be several for each pair in view, so an update must not
// visit them all. Each observer's lie in a list by age, a hash table finds one by its ids, and a meter is
// kept as the moment at which it will be empty.
#pragma once

#include "src/tracking/frame.hpp"
#include "src/tracking/pages.hpp"

namespace sightlane::tracking {

struct Memory {
    [[nodiscard]] float awareness(double drained) const noexcept {
        const double left = empty_at - drained;
        return static_cast<float>(left < 0.0 ? 0.0 : left > 1.0 ? 1.0 : left);
    }
    [[nodiscard]] Contact3 contact(double drained) const noexcept {
        const float meter = awareness(drained);
        return {.target = ids.target,
                .last_seen_seconds = last.seconds,
                .last_seen_position = last.position,
                .awareness = meter,
                .alert = alert && meter > 0.0F};
    }

    IdPair ids;
    double seconds;  ///< Of the last update in which the pair was seen or had a stimulus.
    double empty_at; ///< On the clock `drained`.
    Sighting last;   ///< Earlier than `seconds` only if a blocked ray ended sight.
    bool alert;
};

/// A memory's place in the pool.
using Link = std::uint32_t;
inline constexpr Link no_link = 0x7fffffffU;

/// One observing agent's memories.
struct MemoryList {
    double oldest_seconds = DBL_MAX; ///< No memory is older,
    double first_calm = DBL_MAX;     ///< and no alert one is empty sooner.
    Link newest = no_link, oldest = no_link;
    std::uint32_t count = 0, alert_count = 0;
};

class Memories {
public:
    Memories(const Allocator& allocator) noexcept : allocator_(allocator) {}

    [[nodiscard]] const MemoryList& list(std::uint32_t agent) const noexcept { return lists_[agent]; }
    [[nodiscard]] Link older(Link link) const noexcept { return nodes_[link].older; }
    [[nodiscard]] Link newer(Link link) const noexcept { return nodes_[link].newer; }
    [[nodiscard]] double seconds(Link link) const noexcept { return nodes_[link].seconds; }
    [[nodiscard]] Memory get(Link link) const noexcept {
        const Node& node = nodes_[link];
        return {node.ids,
                node.seconds,
                node.empty_at,
                {node.backdated ? backdates_[link] : node.seconds, node.position},
                node.alert != 0};
    }
    [[nodiscard]] Link find(IdPair ids) const noexcept;

    /// Calls `visit(link, ids)` for every memory, in no useful order.
    template <class Visit>
    void for_each(Visit visit) const noexcept {
        for (Link link = 0; link < used_; ++link)
            if (nodes_[link].live)
                visit(link, nodes_[link].ids);
    }

    /// A look-up misses the cache twice: once for its bucket, then for the memory that this names.
    void prefetch_bucket(IdPair ids) const noexcept { SIGHTLANE_PREFETCH(&bucket(ids)); }
    void prefetch_first(IdPair ids) const noexcept { prefetch(bucket(ids)); }
    void prefetch(Link link) const noexcept {
        const Node* node = &nodes_[link != no_link ? link : 0];
        SIGHTLANE_PREFETCH(node);
        SIGHTLANE_PREFETCH(&node->position);
    }

    /// What removing a memory writes to, once it and its bucket have arrived.
    void prefetch_neighbours(Link link) const noexcept {
        if (link == no_link)
            return;
        prefetch_first(nodes_[link].ids);
        prefetch(newer(link));
    }

    /// The same for the first memory in a bucket, and the one after it there.
    void prefetch_list_neighbours(IdPair ids) const noexcept {
        if (const Link link = bucket(ids); link != no_link) {
            prefetch(newer(link));
            prefetch(older(link));
            prefetch(nodes_[link].same_bucket);
        }
    }

    /// Makes room for the next roster and `more` memories, and changes nothing that can be observed.
    [[nodiscard]] bool reserve(const Rosters& observers, std::size_t more, bool backdated) noexcept;
    /// Gives each list its agent's next number. Those of despawned agents must be empty.
    void follow(const Rosters& observers) noexcept;

    /// The pair has no memory, and none of the agent's is later than this one.
    void add(std::uint32_t agent, const Memory& memory) noexcept;
    void remove(std::uint32_t agent, Link link) noexcept;

    /// Ends the alert of each memory whose meter is empty, and calls `calmed(ids)` for it.
    template <class Calmed>
    void calm(std::uint32_t agent, double drained, Calmed calmed) noexcept {
        MemoryList& list = lists_[agent];
        list.first_calm = DBL_MAX;
        Link link = list.newest;
        for (std::uint32_t left = list.alert_count; left != 0; link = older(link)) {
            Node& node = nodes_[link];
            if (!node.alert)
                continue;
            --left;
            if (node.empty_at > drained) {
                list.first_calm = node.empty_at < list.first_calm ? node.empty_at : list.first_calm;
            } else {
                node.alert = false;
                --list.alert_count;
                calmed(node.ids);
            }
        }
    }

    void shift_origin(Vec3 offset) noexcept;

    /// On failure nothing changes.
    [[nodiscard]] bool assign(const Memories& other) noexcept;

private:
    struct Node {
        IdPair ids;
        double seconds, empty_at;
        Link newer : 31, alert : 1;
        Link older : 31, backdated : 1;
        Link same_bucket : 31, live : 1; ///< Or the next free node.
        Vec3 position;
    };
    static_assert(sizeof(Node) == 56, "the manual states it");

    [[nodiscard]] Link& bucket(IdPair ids) const noexcept {
        // Ids may differ in their top bits alone, as generations do, so each product is folded before the
        // next.
        const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U; };
        const auto place = static_cast<std::uint32_t>(mix(mix(mix(ids.observer) + ids.target)) >> 32) & mask_;
        return buckets_[place < bucket_count_ ? place : place & mask_ / 2];
    }
    void add_bucket() noexcept;

    Allocator allocator_;
    List<MemoryList> lists_{allocator_}, former_lists_{allocator_};
    Pages<Node> nodes_{allocator_};
    Pages<double> backdates_{allocator_}; ///< Beside the nodes, once there has been a need.
    bool has_backdates_ = false;
    std::uint32_t used_ = 0, count_ = 0;
    Link free_ = no_link;
    /// Litwin's linear hashing: the table grows by splitting one bucket at a time, so it is never rebuilt.
    Pages<Link> buckets_{allocator_};
    std::uint32_t bucket_count_ = 0, mask_ = 0;
};

} // namespace sightlane::tracking
