// Makes rays into lines over a layer of tiles, with a ray in each lane.
//
// The ends are snapped to whole steps, as the tile rule says. A ray is then turned and mirrored, so that one
// piece of code serves all eight octants: its line goes along rising columns and rising rows, and crosses no
// more rows than columns. Every float here holds its value exactly, but for one quotient.
#pragma once

#include "kernels/walls/tiles/tile_snap.hpp"

namespace sightlane::kernels {
namespace {

/// The most tiles that a line spans along both axes together, which keeps its run below 2^16 steps.
constexpr float longest_span = 250;

/// In steps, from (u, v) to (u + run, v + rise). u is along the columns, and v along the words of a strip.
struct TileLine {
    Bool steep; ///< Whether it lies in the second layer.
    Int u, v;
    Float run, rise;
};

SIGHTLANE_INLINE Int by_layer(Bool steep, std::uint32_t first, std::uint32_t second) {
    return only_in(steep, first ^ second) ^ first;
}

/// For snapped ends. A ray that is too long, or has an end off the grid, leaves a line that touches nothing.
/// Returns the lanes of such rays, which must be walked, but not of those that pass the grid by.
SIGHTLANE_INLINE std::uint32_t turn(const GroundFrame& frame, Vec<2> from, Vec<2> to, TileLine& line) {
    Vec<2> offset = to - from, corner = each<2>([&](int c) { return min(from[c], to[c]); });
    const Bool fits = abs(offset[0]) + abs(offset[1]) <= longest_span;
    std::uint32_t to_walk = 0;
    if (SIGHTLANE_RARELY(to_bits(fits) != all_lanes)) {
        // Two ends beyond the same edge are a NaN apart.
        to_walk = to_bits((!fits) & equal(offset[0], offset[0]) & equal(offset[1], offset[1]));
        offset = each<2>([&](int c) { return select(fits, offset[c], 0.0F); });
        corner = each<2>([&](int c) { return select(fits, corner[c], snap_bias); });
    }
    line.steep = abs(offset[0]) < abs(offset[1]);
    line.run = max(abs(offset[0]), abs(offset[1])) * 256.0F;
    line.rise = min(abs(offset[0]), abs(offset[1])) * 256.0F;
    const Int x = as_bits(corner[0]) - as_bits(snap_bias), y = as_bits(corner[1]) - as_bits(snap_bias);
    const Int swap = only_in(line.steep, x ^ y), v = y ^ swap;
    line.u = x ^ swap;
    // A falling line rises through the strip's second half, which has the rows in reverse.
    const Int strip_end = by_layer(line.steep, frame.size[1] * 2 * 256, frame.size[0] * 2 * 256);
    line.v = select(offset[0] * offset[1] < 0.0F, strip_end - truncate(line.rise) - v, v);
    return to_walk;
}

/// A place in the lowest row that the line touches in the column whose left side is `u`, which is after its
/// start. That is one step below the line, one step before `u`. The dividend is whole and below 2^24, so the
/// quotient cannot round up to a whole number.
SIGHTLANE_INLINE Int lowest_row_at(const TileLine& line, Int u) {
    const Int height =
        times((line.v & 255U) - 1U, truncate(line.run)) + times(u - 1U - line.u, truncate(line.rise));
    return line.v + (truncate(to_float(height >> step_bits) / line.run) << step_bits);
}

} // namespace
} // namespace sightlane::kernels
