#include "src/tracking/memories.hpp"

#include "kernels/lanes/compiler.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::tracking {

Link& Memories::bucket(std::uint64_t observer, std::uint64_t target) const noexcept {
    // Ids may differ in their top bits alone, as generations do, so each product is folded before the next.
    const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U; };
    return buckets_[mix(mix(mix(observer) + target)) >> 32 & (capacity_ - 1)];
}

void Memories::rehash() noexcept {
    std::fill_n(buckets_.data(), capacity_, Link{0});
    for (Link link = first_; link < end_; ++link)
        if (Memory& memory = at(link); memory.live)
            memory.same_bucket = std::exchange(bucket(memory.observer, memory.target), link);
}

bool Memories::reserve(std::size_t more) noexcept {
    // With a quarter to spare, tidying a full ring pays for itself.
    const std::size_t wanted = (live_ + more) + (live_ + more) / 3;
    if (end_ - first_ + more <= capacity_ || wanted <= capacity_)
        return true;
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(wanted, 16));
    Storage<Memory> ring(allocator_);
    Storage<Link> buckets(allocator_);
    if (!ring.grow(capacity) || !buckets.grow(capacity))
        return false;
    for (Link link = first_; link < end_; ++link)
        ring[link & (capacity - 1)] = at(link);
    ring_.swap(ring);
    buckets_.swap(buckets);
    capacity_ = capacity;
    rehash();
    return true;
}

void Memories::tidy(std::size_t more, std::span<Link> latest) noexcept {
    if (end_ - first_ + more <= capacity_)
        return;
    // Until the rehash, `same_bucket` says what a link to its memory becomes.
    const auto renumbered = [&](Link link) { return link >= first_ ? at(link).same_bucket : 0; };
    Link end = first_;
    for (Link link = first_; link < end_; ++link) {
        Memory& memory = at(link);
        memory.same_observer = renumbered(memory.same_observer);
        memory.same_bucket = memory.live ? end++ : memory.same_observer;
    }
    for (Link& link : latest)
        link = renumbered(link);
    for (Link link = first_; link < end_; ++link)
        if (at(link).live)
            at(at(link).same_bucket) = at(link);
    end_ = end;
    rehash();
}

void Memories::add(Memory memory, Link& latest) noexcept {
    memory.same_observer = std::exchange(latest, end_);
    memory.same_bucket = std::exchange(bucket(memory.observer, memory.target), end_);
    at(end_++) = memory;
    ++live_;
}

Memory* Memories::find(std::uint64_t observer, std::uint64_t target) const noexcept {
    if (live_ == 0)
        return nullptr;
    // Only a pair's latest memory can be live.
    for (Link link = bucket(observer, target); link >= first_; link = at(link).same_bucket)
        if (Memory& memory = at(link); memory.observer == observer && memory.target == target)
            return memory.live ? &memory : nullptr;
    return nullptr;
}

void Memories::drop(Memory& memory) noexcept {
    memory.live = false;
    --live_;
}

void Memories::forget(double now, double max_age) noexcept {
    for (; first_ < end_ && now - at(first_).seconds > max_age; ++first_)
        live_ -= at(first_).live ? 1U : 0U;
}

void Memories::prefetch_bucket(std::uint64_t observer, std::uint64_t target) const noexcept {
    if (capacity_ != 0)
        SIGHTLANE_PREFETCH(&bucket(observer, target));
}

void Memories::prefetch_memory(std::uint64_t observer, std::uint64_t target) const noexcept {
    if (capacity_ != 0)
        SIGHTLANE_PREFETCH(&at(std::max(bucket(observer, target), first_)));
}

bool Memories::assign(const Memories& other) noexcept {
    // The ring has gaps, which are copied only in the rare call that grows it.
    if (!ring_.grow(other.capacity_, capacity_) || !buckets_.grow(other.capacity_, capacity_))
        return false;
    capacity_ = other.capacity_;
    live_ = other.live_;
    first_ = other.first_;
    end_ = other.end_;
    for (Link link = first_; link < end_; ++link)
        at(link) = other.at(link);
    std::copy_n(other.buckets_.data(), capacity_, buckets_.data());
    return true;
}

} // namespace sightlane::tracking
