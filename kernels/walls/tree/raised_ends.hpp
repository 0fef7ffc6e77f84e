// Raises the ends of a ray, so that a point placed on a floor or a ramp is above it. mesh.hpp has the rule.
//
// Such a point is off its surface by rounding. Far from the origin that follows the point's own coordinates,
// and 2^-20 of the largest is 8 to 16 float steps. Near the origin it follows the corners that the point was
// worked out from, which a ray does not know, so there is a least lift too. That follows the ray's
// length, which makes it fit any unit, up to a cap, which keeps a ray to the sun from lifting its near end.
//
// The lift depends on the ray alone. One that followed the size of the level would grow with a stray vertex
// or a skybox. It would also differ between two meshes, and so open a slit wherever they meet.
#pragma once

#include "kernels/walls/tree/tree_lanes.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
struct EndLanes {
    Vec<D> a, b;
};

/// Exact. A lift near the subnormals is dropped, so that flush-to-zero changes no answer.
SIGHTLANE_INLINE Float lift_of(Vec<3> end, Float ray_length) {
    const Float size = max(largest_magnitude(end), min(ray_length, 32.0F) * 32.0F);
    return select(size < 0x1p-80F, 0.0F, size) * 0x1p-20F;
}

template <int Up>
SIGHTLANE_INLINE EndLanes<3> raised_along(EndLanes<3> ends) {
    const Float length = largest_magnitude(ends.b - ends.a);
    ends.a.axes[Up] = min(ends.a[Up] + lift_of(ends.a, length), largest_float);
    ends.b.axes[Up] = min(ends.b[Up] + lift_of(ends.b, length), largest_float);
    return ends;
}

/// Segments have no floors.
template <int D>
SIGHTLANE_INLINE EndLanes<D> raised(EndLanes<D> ends, bool z_is_up) {
    if constexpr (D == 2)
        return ends;
    else
        return z_is_up ? raised_along<2>(ends) : raised_along<1>(ends);
}

/// Point `k` of a cast's `cast_points`. A bullet's next step starts at another lift, and must not hop over a
/// ceiling. So the upright line reaches past the most that this lift can be.
template <int D>
SIGHTLANE_INLINE Vec<D> cast_point(std::size_t k, EndLanes<D> ends, Float level_size, bool z_is_up) {
    if constexpr (D == 3)
        if (k >= 2) {
            const Float length = largest_magnitude(ends.b - ends.a);
            const Float rise =
                k == 2 ? lift_of(ends.b, max(length * 32.0F, level_size)) * 2.0F : -lift_of(ends.b, length);
            return each<3>([&](int c) {
                return c == (z_is_up ? 2 : 1) ? clamp(ends.b[c] + rise, -largest_float, largest_float)
                                              : ends.b[c];
            });
        }
    EndLanes<D> lifted = raised(ends, z_is_up);
    return k == 0 ? lifted.a : lifted.b;
}

} // namespace
} // namespace sightlane::kernels
