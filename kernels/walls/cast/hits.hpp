// The nearest hit of each ray of a cast, which every kind of wall improves on in turn. It needs no lane
// layer.
#pragma once

#include "kernels/isa/compiler.hpp"
#include "kernels/walls/cast/fans.hpp"

namespace sightlane::kernels {

/// The most rays in one cast.
constexpr std::size_t max_casts = 128;

/// A hit at the far end is still below 1, which stands for none.
constexpr float last_fraction = 1 - 0x1p-24F;

constexpr std::uint32_t no_element = ~0U;

struct Hit {
    float fraction;
    std::uint32_t element;
    float normal[3]; ///< Of any length. Zero stands for straight back along the ray.
};

struct Hits {
    Hit nearest[max_casts];
    std::uint8_t occluder[max_casts];
    std::uint8_t turn; ///< The occluder that is being asked.
};

namespace {

/// A tie goes to the earlier occluder and then the lower element, so the order of the offers does not matter.
SIGHTLANE_INLINE void offer(Hits& hits, std::size_t ray, const Hit& hit) {
    const Hit& best = hits.nearest[ray];
    if (hit.fraction < best.fraction ||
        (hit.fraction == best.fraction && hits.occluder[ray] == hits.turn && hit.element < best.element)) {
        hits.nearest[ray] = hit;
        hits.occluder[ray] = hits.turn;
    }
}

/// The fraction of a hit that doubles have found. A NaN gives the far end.
SIGHTLANE_INLINE float hit_fraction(double share) {
    return share <= 0 ? 0.0F : share < last_fraction ? static_cast<float>(share) : last_fraction;
}

} // namespace
} // namespace sightlane::kernels
