// Puts rays on a grid: a vector of them at a time.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/walls/cast/spread.hpp"
#include "kernels/walls/ground_clip.hpp"

namespace sightlane::kernels {
namespace {

/// Work is cut into short loops over a batch of rays. As one loop it would be a chain of some 200 cycles,
/// which is more than a CPU overlaps.
constexpr std::size_t batch_rays = 64;
constexpr std::size_t batch_vectors = batch_rays / lane_count;

SIGHTLANE_INLINE std::size_t vectors_in_batch(std::size_t first, std::size_t count) {
    return count - first < batch_rays ? (count - first + lane_count - 1) / lane_count : batch_vectors;
}

/// The bits of the lanes that hold elements, in the vector that starts at `i`.
SIGHTLANE_INLINE std::uint32_t lanes_in_use(std::size_t i, std::size_t count) {
    return count - i < lane_count ? (1U << (count - i)) - 1 : all_lanes;
}

/// For `place >= 0`.
SIGHTLANE_INLINE Float whole_part(Float place) { return to_float(truncate(place)); }

/// The vector of points that starts at `i`.
template <int D>
SIGHTLANE_INLINE Vec<D> load_places(const GroundFrame& frame, const float* const* points, std::size_t i,
                                    std::size_t count) {
    if (SIGHTLANE_RARELY(count - i < lane_count))
        return each<D>([&](int c) { return place_of(frame, c, load_first(points[c] + i, count - i)); });
    return each<D>([&](int c) { return place_of(frame, c, load(points[c] + i)); });
}

SIGHTLANE_INLINE void mark_blocked(std::uint64_t* clear, std::size_t i, std::uint32_t lanes) {
    clear[i / 64] &= ~(std::uint64_t{lanes} << i % 64);
}

} // namespace
} // namespace sightlane::kernels
