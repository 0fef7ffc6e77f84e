// Keeps the k nearest of the neighbours that it is offered, by exact distance, with ties to the lower index.
#pragma once

#include "kernels/perception/table.hpp"

#include <cassert>

namespace sightlane::perception {

class NearestFew {
public:
    using Neighbour = kernels::Neighbour;

    /// `room` holds `k`, or as many as it will be offered.
    void start(Neighbour* room, std::uint32_t k) noexcept {
        kept_ = room;
        k_ = k;
        size_ = 0;
        is_heap_ = k == 1;
    }

    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }

    void offer(Neighbour neighbour) noexcept {
        if (size_ < k_)
            kept_[size_++] = neighbour;
        else
            replace_furthest(neighbour);
    }

    /// Lets `cutoff` be called, until the next offer.
    void settle() noexcept {
        if (size_ == k_ && !is_heap_)
            make_heap();
    }

    /// The furthest, once there are k.
    [[nodiscard]] Neighbour cutoff() const noexcept {
        assert(size_ < k_ || is_heap_);
        return size_ == k_ ? kept_[0] : kernels::no_cutoff;
    }

    /// Writes `size()` indices, nearest first. That ends it.
    void write_in_order(std::uint32_t* targets) noexcept {
        if (size_ == 1)
            *targets = kept_[0].index;
        else if (size_ != 0)
            sort_into(targets);
    }

private:
    void make_heap() noexcept;
    /// Only if the neighbour is nearer.
    void replace_furthest(Neighbour neighbour) noexcept;
    void sort_into(std::uint32_t* targets) noexcept;

    Neighbour* kept_;
    std::uint32_t k_, size_;
    bool is_heap_; ///< With the furthest first. Most lists are never offered more than k, and never need to
                   ///< be.
};

} // namespace sightlane::perception
