#include "src/tracking/memories.hpp"

#include "kernels/isa/compiler.hpp"

#include <algorithm>
#include <bit>

namespace sightlane::tracking {

Link& Memories::bucket(std::uint64_t observer, std::uint64_t target) const noexcept {
    // Ids may differ in their top bits alone, as generations do, so each product is folded before the next.
    const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15U; };
    return buckets_[mix(mix(mix(observer) + target)) >> 32 & (capacity_ - 1)];
}

void Memories::put(Link link, const Memory& memory, double sighted) noexcept {
    at(link) = memory;
    if (memory.backdated)
        backdates_[link & (capacity_ - 1)] = sighted;
}

void Memories::rehash() noexcept {
    std::fill_n(buckets_.data(), capacity_, Link{0});
    for (Link link = first_; link < end_; ++link)
        if (Memory& memory = at(link); memory.live)
            memory.same_bucket = std::exchange(bucket(memory.observer, memory.target), link);
}

/// Never shrinks, or a replay would grow again after each rollback. Only a failure leaves the contents
/// usable.
bool Memories::grow(std::size_t capacity) noexcept {
    if (!(ring_.grow(capacity, capacity_) && backdates_.grow(capacity, capacity_) &&
          buckets_.grow(capacity, capacity_)))
        return false;
    capacity_ = std::max(capacity_, capacity);
    return true;
}

void Memories::copy_ring(const Memories& other) noexcept {
    live_ = other.live_;
    first_ = other.first_;
    end_ = other.end_;
    for (Link link = first_; link < end_; ++link)
        put(link, other.at(link), other.sighted_seconds(other.at(link)));
}

bool Memories::reserve(std::size_t more) noexcept {
    // With a quarter to spare, tidying a full ring pays for itself.
    const std::size_t wanted = (live_ + more) + (live_ + more) / 3;
    if (end_ - first_ + more <= capacity_ || wanted <= capacity_)
        return true;
    const std::size_t capacity = std::bit_ceil(std::max<std::size_t>(wanted, 16));
    Memories larger(allocator_);
    if (!larger.grow(capacity))
        return false;
    larger.copy_ring(*this);
    ring_.swap(larger.ring_);
    backdates_.swap(larger.backdates_);
    buckets_.swap(larger.buckets_);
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
            put(at(link).same_bucket, at(link), sighted_seconds(at(link)));
    end_ = end;
    rehash();
}

void Memories::add(Memory memory, double sighted, Link& latest) noexcept {
    assert(end_ - first_ < capacity_ && find(memory.observer, memory.target) == nullptr);
    memory.backdated = sighted < memory.seconds;
    memory.same_observer = std::exchange(latest, end_);
    memory.same_bucket = std::exchange(bucket(memory.observer, memory.target), end_);
    put(end_++, memory, sighted);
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
    assert(memory.live && live_ != 0);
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
    if (!grow(other.capacity_))
        return false;
    copy_ring(other);
    if (capacity_ == other.capacity_)
        std::copy_n(other.buckets_.data(), capacity_, buckets_.data());
    else
        rehash();
    return true;
}

} // namespace sightlane::tracking
