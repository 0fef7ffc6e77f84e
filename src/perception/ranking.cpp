#include "src/perception/ranking.hpp"

#include "kernels/perception/neighbours.hpp"

#include <algorithm>

namespace sightlane::perception {

using kernels::nearer;

void NearestFew::make_heap() noexcept {
    std::make_heap(kept_, kept_ + size_, [](const Neighbour& a, const Neighbour& b) { return nearer(a, b); });
    is_heap_ = true;
}

void NearestFew::replace_furthest(Neighbour neighbour) noexcept {
    settle();
    if (!nearer(neighbour, kept_[0]))
        return;
    std::size_t hole = 0;
    for (std::size_t child = 1; child < size_; child = 2 * hole + 1) {
        child += child + 1 < size_ && nearer(kept_[child], kept_[child + 1]) ? 1U : 0U;
        if (!nearer(neighbour, kept_[child]))
            break;
        kept_[hole] = kept_[child];
        hole = child;
    }
    kept_[hole] = neighbour;
}

void NearestFew::sort_into(std::uint32_t* targets) noexcept {
    // A sort of a dozen spends its time on mispredicted branches. Counting who is nearer has none.
    constexpr std::uint32_t few = 16;
    if (size_ <= few) {
        std::uint32_t ranks_taken = 0;
        for (std::uint32_t i = 0; i < size_; ++i) {
            std::uint32_t rank = 0;
            for (std::uint32_t other = 0; other < size_; ++other)
                rank += kept_[other].squared_distance < kept_[i].squared_distance ? 1U : 0U;
            targets[rank] = kept_[i].index;
            ranks_taken |= 1U << rank;
        }
        // Unless two tie.
        if (ranks_taken == (1U << size_) - 1)
            return;
    }
    std::sort(kept_, kept_ + size_, [](const Neighbour& a, const Neighbour& b) { return nearer(a, b); });
    for (std::uint32_t i = 0; i < size_; ++i)
        targets[i] = kept_[i].index;
}

} // namespace sightlane::perception
