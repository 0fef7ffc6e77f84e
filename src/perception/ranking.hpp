// Orders an observer's candidates by distance, with ties to the lower index.
#pragma once

#include <cstdint>
#include <span>

namespace sightlane::perception {

struct Candidate {
    double squared_distance;
    std::uint32_t target;
    bool known_clear; ///< Its ray has been tested.
};

/// Puts the `count` nearest first, in any order, and returns the furthest of them. `count` is from 1 to all.
Candidate bring_nearest_forward(std::span<Candidate> candidates, std::size_t count) noexcept;

/// Fills `targets` with the nearest, in order. It has `k` elements, or as many as there are candidates.
void write_nearest(std::span<Candidate> candidates, std::uint32_t k,
                   std::span<std::uint32_t> targets) noexcept;

} // namespace sightlane::perception
