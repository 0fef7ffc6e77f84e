// For kernels that have a ray in each lane: gives every ray a copy of its fan's eye.
#pragma once

#include "kernels/math/vec.hpp"
#include "kernels/walls/cast/fans.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::size_t spread_room = max_rays + max_lanes;

/// A fan writes past its end, and the next one writes over that. Most fans thus take one round, so the branch
/// is predicted. The spare lanes of the last vector get some number too.
template <int D>
SIGHTLANE_INLINE void spread_eyes(const Fans& fans, const float* const (&eyes)[3],
                                  float (*by_ray)[spread_room]) {
    const std::uint32_t* const ends = fans.ends;
    for (int c = 0; c < D; ++c)
        store(by_ray[c] + fans.ray_count / lane_count * lane_count, Float(0.0F));
    for (std::size_t fan = 0, count = fans.count, ray = 0; fan < count; ray = ends[fan++]) {
        Vec<D> eye = each<D>([&](int c) { return Float(eyes[c][fan]); });
        const std::size_t end = ends[fan];
        do {
            SIGHTLANE_UNROLL(16)
            for (std::size_t k = 0; k < D * max_lanes; k += lane_count)
                store(by_ray[k / max_lanes] + ray + k % max_lanes, eye[static_cast<int>(k / max_lanes)]);
        } while ((ray += max_lanes) < end);
    }
}

} // namespace
} // namespace sightlane::kernels
