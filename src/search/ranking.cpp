#include "src/search/ranking.hpp"

#include "kernels/search/neighbours.hpp"

#include <algorithm>

namespace sightlane::search {

using kernels::nearer;

constexpr auto by_distance = [](const kernels::RankedHit& a, const kernels::RankedHit& b) {
    return nearer(a, b);
};

void NearestFew::make_heap() noexcept {
    std::make_heap(kept_, kept_ + size_, by_distance);
    is_heap_ = true;
}

void NearestFew::replace_furthest(RankedHit hit) noexcept {
    settle();
    if (!nearer(hit, kept_[0]))
        return;
    std::pop_heap(kept_, kept_ + size_, by_distance);
    kept_[size_ - 1] = hit;
    std::push_heap(kept_, kept_ + size_, by_distance);
}

void NearestFew::sort_into(std::uint32_t* slots) noexcept {
    // A sort of a dozen spends its time on mispredicted branches. Counting who is nearer has none.
    constexpr std::uint32_t few = 16;
    if (size_ <= few) {
        std::uint32_t ranks_taken = 0;
        for (std::uint32_t i = 0; i < size_; ++i) {
            std::uint32_t rank = 0;
            for (std::uint32_t other = 0; other < size_; ++other)
                rank += kept_[other].squared_distance < kept_[i].squared_distance ? 1U : 0U;
            slots[rank] = kept_[i].slot;
            ranks_taken |= 1U << rank;
        }
        // Unless two tie.
        if (ranks_taken == (1U << size_) - 1)
            return;
    }
    std::sort(kept_, kept_ + size_, by_distance);
    for (std::uint32_t i = 0; i < size_; ++i)
        slots[i] = kept_[i].slot;
}

} // namespace sightlane::search
