// The order of `nearest`, which the kernels and src/ share.
#pragma once

#include "kernels/perception/table.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE bool nearer(const Neighbour& a, const Neighbour& b) {
    return a.squared_distance != b.squared_distance ? a.squared_distance < b.squared_distance
                                                    : a.index < b.index;
}

template <int D>
SIGHTLANE_INLINE Neighbour neighbour_at(const SortedTargets& targets, std::size_t slot,
                                        const ObserverBlock& block, std::size_t observer) {
    const auto square = [&](int c) {
        const double offset = double{targets.position[c][slot]} - block.eye[c][observer];
        return offset * offset;
    };
    return {D == 3 ? square(0) + square(1) + square(2) : square(0) + square(1), targets.index[slot]};
}

} // namespace
} // namespace sightlane::kernels
