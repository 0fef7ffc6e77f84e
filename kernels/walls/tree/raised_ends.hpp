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

/// Only the sum rounds. A lift near the subnormals is dropped, so that flush-to-zero changes no answer.
SIGHTLANE_INLINE Float raised_height(Vec<3> end, int up, Float least_size) {
    const Float size = max(largest_magnitude(end), least_size);
    return min(end[up] + select(size < 0x1p-80F, 0.0F, size) * 0x1p-20F, largest_float);
}

template <int Up>
SIGHTLANE_INLINE EndLanes<3> raised_along(EndLanes<3> ends) {
    const Float least_size = min(largest_magnitude(ends.b - ends.a), 32.0F) * 32.0F;
    ends.a.axes[Up] = raised_height(ends.a, Up, least_size);
    ends.b.axes[Up] = raised_height(ends.b, Up, least_size);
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

} // namespace
} // namespace sightlane::kernels
