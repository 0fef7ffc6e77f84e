// Keeps the k nearest of the hits that it is offered, by exact distance, with ties to the lower index.
#pragma once

#include "kernels/search/search_table.hpp"

#include <cassert>

namespace sightlane::search {

class NearestFew {
public:
    using RankedHit = kernels::RankedHit;

    /// `room` holds `k`, or as many as it will be offered.
    void start(RankedHit* room, std::uint32_t k) noexcept {
        assert(k != 0);
        kept_ = room;
        k_ = k;
        size_ = 0;
        is_heap_ = k == 1;
    }

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

    void offer(RankedHit hit) noexcept {
        if (size_ < k_)
            kept_[size_++] = hit;
        else
            replace_furthest(hit);
    }

    /// Lets `cutoff` be called, until the next offer.
    void settle() noexcept {
        if (size_ == k_ && !is_heap_)
            make_heap();
    }

    /// The furthest, once there are k.
    [[nodiscard]] kernels::Neighbour cutoff() const noexcept {
        assert(size_ < k_ || is_heap_);
        return size_ == k_ ? kernels::Neighbour{kept_[0].squared_distance, kept_[0].index}
                           : kernels::no_cutoff;
    }

    /// Writes `size()` slots, nearest first. That ends it.
    void write_in_order(std::uint32_t* slots) noexcept {
        if (size_ == 1)
            *slots = kept_[0].slot;
        else if (size_ != 0)
            sort_into(slots);
    }

private:
    void make_heap() noexcept;
    /// Only if the hit is nearer.
    void replace_furthest(RankedHit hit) noexcept;
    void sort_into(std::uint32_t* slots) noexcept;

    RankedHit* kept_;
    std::uint32_t k_, size_;
    /// With the furthest first. Most lists are never offered more than k, and never need to be.
    bool is_heap_;
};

} // namespace sightlane::search
