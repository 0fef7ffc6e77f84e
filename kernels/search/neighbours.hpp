// The order of `nearest`, which the kernels and src/ share.
#pragma once

#include "kernels/search/search_table.hpp"

namespace sightlane::kernels {
namespace {

template <class T = Neighbour>
SIGHTLANE_INLINE bool nearer(const T& a, const T& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.index < b.index;
}

template <int D>
SIGHTLANE_INLINE RankedHit ranked_hit(const SortedTargets& targets, std::uint32_t slot,
                                      const ObserverBlock& block, std::size_t observer) {
    const auto square = [&](int c) {
        const double offset = double{targets.position[c][slot]} - block.eye[c][observer];
        return offset * offset;
    };
    return {D == 3 ? square(0) + square(1) + square(2) : square(0) + square(1), targets.index[slot], slot};
}

} // namespace
} // namespace sightlane::kernels
