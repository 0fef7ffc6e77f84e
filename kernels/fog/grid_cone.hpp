// A cone as the fog takes it. Tile centres often lie exactly on its edges, and rounding must not decide about
// those. It needs no lane layer.
#pragma once

#include "kernels/fog/fog_table.hpp"
#include "kernels/math/scalars.hpp"

#include <math.h>

namespace sightlane::kernels {
namespace {

/// A range or a near radius in tiles, a little longer so that a centre on its rim is inside. A whole number
/// stays whole: far out, even that little would reach the next centres.
SIGHTLANE_INLINE float radius_in_tiles(float radius, float cell_size) {
    // The radius, the cell size, their quotient, and its product and square each err by 2^-24 at most.
    constexpr float slack = 0x1p-21F;
    const float tiles = radius / cell_size;
    if (!(tiles > 0 && tiles < 0x1p20F))
        return tiles;
    const float longer = tiles * (1 + slack), whole = static_cast<float>(static_cast<int>(longer));
    return tiles * (1 - slack) <= whole ? whole : longer;
}

/// A cone's `k`, a little narrower so that a centre on its edge is outside, whatever the forward's length.
SIGHTLANE_INLINE float without_edge(float k) {
    if (!(::fabsf(k) <= 1))
        return k;
    constexpr float narrowest = 1 - 0x1p-20F; // That of any `Cone`, which still sees dead ahead.
    const float root = ::sqrtf(::fabsf(k)), cosine = (k < 0 ? -root : root) + 1e-6F;
    return lesser(cosine * ::fabsf(cosine), narrowest);
}

/// Makes a viewer ready to be lit.
SIGHTLANE_INLINE void put_cone_on_grid(FogViewer& viewer, float cell_size) {
    viewer.k = without_edge(viewer.k);
    viewer.range = radius_in_tiles(viewer.range, cell_size);
    viewer.near_radius = radius_in_tiles(viewer.near_radius, cell_size);
}

} // namespace
} // namespace sightlane::kernels
