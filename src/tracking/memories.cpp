#include "src/tracking/memories.hpp"

namespace sightlane::tracking {

void Memories::add_bucket() noexcept {
    const std::uint32_t added = bucket_count_++;
    mask_ = std::bit_ceil(bucket_count_) - 1;
    buckets_[added] = no_link;
    for (Link link = std::exchange(buckets_[added & mask_ / 2], no_link); link != no_link;) {
        Node& node = nodes_[link];
        const Link following = node.same_bucket;
        node.same_bucket = std::exchange(bucket(node.ids), link) & no_link;
        link = following;
    }
}

bool Memories::reserve(const Rosters& observers, std::size_t more, bool backdated) noexcept {
    // One more, so that there is always a bucket and a node to prefetch.
    const std::size_t wanted = count_ + more + 1;
    const std::size_t nodes = std::max<std::size_t>(wanted, used_);
    const std::size_t agents = observers.next().agent_count();
    if (!(wanted < no_link && nodes_.reserve(nodes) && buckets_.reserve(wanted) &&
          (!(backdated || has_backdates_) || backdates_.reserve(nodes)) && lists_.reserve(agents) &&
          (!observers.changed() || former_lists_.reserve(lists_.size()))))
        return false;
    has_backdates_ = has_backdates_ || backdated;
    while (bucket_count_ < wanted)
        add_bucket();
    return true;
}

void Memories::follow(const Rosters& observers) noexcept {
    if (!observers.changed())
        return;
    former_lists_.refill(lists_.view());
    lists_.set_size(observers.next().agent_count());
    for (std::uint32_t agent = 0; agent < lists_.size(); ++agent) {
        const std::uint32_t was = observers.former_agent(agent);
        lists_[agent] = was != no_index ? former_lists_[was] : MemoryList{};
    }
}

Link Memories::find(IdPair ids) const noexcept {
    Link link = count_ != 0 ? bucket(ids) : no_link;
    while (link != no_link && nodes_[link].ids != ids)
        link = nodes_[link].same_bucket;
    return link;
}

void Memories::add(std::uint32_t agent, const Memory& memory) noexcept {
    MemoryList& list = lists_[agent];
    assert(find(memory.ids) == no_link && (list.count == 0 || seconds(list.newest) <= memory.seconds));
    const Link link = free_ != no_link ? std::exchange(free_, Link{nodes_[free_].same_bucket}) : used_++;
    const bool backdated = memory.last.seconds < memory.seconds;
    nodes_[link] = {memory.ids,
                    memory.seconds,
                    memory.empty_at,
                    no_link,
                    memory.alert,
                    list.newest & no_link,
                    backdated,
                    std::exchange(bucket(memory.ids), link) & no_link,
                    true,
                    memory.last.position};
    if (backdated)
        backdates_[link] = memory.last.seconds;
    if (list.count++ != 0) {
        nodes_[list.newest].newer = link & no_link;
    } else {
        list.oldest = link;
        list.oldest_seconds = memory.seconds;
    }
    list.newest = link;
    list.alert_count += memory.alert ? 1U : 0U;
    list.first_calm = memory.alert && memory.empty_at < list.first_calm ? memory.empty_at : list.first_calm;
    ++count_;
}

void Memories::remove(std::uint32_t agent, Link link) noexcept {
    MemoryList& list = lists_[agent];
    Node& node = nodes_[link];
    assert(node.live && list.count != 0);
    if (Link& first = bucket(node.ids); first == link) {
        first = node.same_bucket;
    } else {
        Node* before = &nodes_[first];
        while (before->same_bucket != link)
            before = &nodes_[before->same_bucket];
        before->same_bucket = node.same_bucket;
    }
    if (node.newer != no_link)
        nodes_[node.newer].older = node.older;
    else
        list.newest = node.older;
    if (node.older != no_link) {
        nodes_[node.older].newer = node.newer;
    } else {
        list.oldest = node.newer;
        list.oldest_seconds = node.newer != no_link ? seconds(node.newer) : DBL_MAX;
    }
    --list.count;
    list.alert_count -= node.alert;
    node.live = false;
    node.same_bucket = std::exchange(free_, link) & no_link;
    --count_;
}

void Memories::shift_origin(Vec3 offset) noexcept {
    for_each([&](Link link, IdPair /*ids*/) { shift(nodes_[link].position, offset); });
}

bool Memories::assign(const Memories& other) noexcept {
    if (!(lists_.reserve(other.lists_.size()) && nodes_.reserve(other.used_) &&
          buckets_.reserve(other.bucket_count_) &&
          (!other.has_backdates_ || backdates_.reserve(other.used_))))
        return false;
    lists_.refill(other.lists_.view());
    nodes_.copy(other.nodes_, other.used_);
    backdates_.copy(other.backdates_, other.has_backdates_ ? other.used_ : 0);
    buckets_.copy(other.buckets_, other.bucket_count_);
    has_backdates_ = other.has_backdates_;
    used_ = other.used_;
    count_ = other.count_;
    free_ = other.free_;
    bucket_count_ = other.bucket_count_;
    mask_ = other.mask_;
    return true;
}

} // namespace sightlane::tracking
