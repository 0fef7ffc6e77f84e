// Rays in the terms of a layer of tiles, with a ray in each lane.
//
// A ray is turned and mirrored so that it goes along rising columns and rising rows, and crosses no more rows
// than columns, give or take its rounding. Every float here that is not a quotient holds its value exactly.
//
// Results are written field by field, through a reference: GCC 12 copies a struct of lanes in small pieces.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/occlusion/tile_walk.hpp"

namespace sightlane::kernels {
namespace {

/// The most tiles that a ray in the lanes spans along both axes together. Its run is then at most 64,002
/// steps and its rise 32,002, so their products with a number below 256 are exact.
constexpr float longest_span = 250;

/// The ends' places, u along the columns and v along the rows.
struct TurnedRay {
    Float u0, v0, u1, v1;
    Float layer; ///< 0 or 1.
};

SIGHTLANE_INLINE void turn(Vec<2> from, Vec<2> to, TurnedRay& ray) {
    const Bool steep = abs(to[0] - from[0]) < abs(to[1] - from[1]);
    Vec<2> a = swapped_in(steep, from[0], from[1]), b = swapped_in(steep, to[0], to[1]);
    Vec<2> v = swapped_in(b[0] < a[0], a[1], b[1]);
    ray.u0 = min(a[0], b[0]);
    ray.u1 = max(a[0], b[0]);
    ray.v0 = v[0];
    ray.v1 = v[1];
    ray.layer = as_float(only_in(steep, as_bits(Float(1.0F))));
}

/// `a` in the first layer and `b` in the second. Each is below 2^24, or both are 16 times such a number.
SIGHTLANE_INLINE Float by_layer(Float layer, std::uint32_t a, std::uint32_t b) {
    return static_cast<float>(a) + layer * (static_cast<float>(b) - static_cast<float>(a));
}

/// `nearest_step` in lanes, for a place on the grid. The steps are raised by `no_fraction`, which rounds
/// them.
struct SnappedPlace {
    Float tile, steps;
};

constexpr float no_fraction = 0x1p23F;

SIGHTLANE_INLINE SnappedPlace snap(Float place) {
    const Float tile = whole_part(place);
    return {tile, min(max((place - tile) * 256.0F + no_fraction, no_fraction + 1), no_fraction + 255)};
}

/// What is left of a ray. It has reached a tile, which needs no test, and ends in another that needs none.
struct TileLeg {
    Float layer;
    Float column, row;   ///< Of the tile reached. The row is a word's place in its strip.
    Float columns, rows; ///< From there to the end's tile.
    Float run, rise;     ///< Of the whole ray, in steps.
    /// The line enters the kth row after this one `(entry / 256 + (k - 1) run) / rise` columns after this
    /// tile's left side.
    Int entry;
};

/// For ends on the grid.
SIGHTLANE_INLINE void start_leg(const GroundFrame& frame, const TurnedRay& ray, TileLeg& leg) {
    SnappedPlace u0 = snap(ray.u0), u1 = snap(ray.u1), v0 = snap(ray.v0), v1 = snap(ray.v1);
    const Bool falling = ray.v1 < ray.v0;
    const Float last_word = by_layer(ray.layer, 2 * frame.size[1] - 1, 2 * frame.size[0] - 1);
    const Float to_next_row = abs(v0.steps - select(falling, Float(no_fraction), no_fraction + 256));
    leg.layer = ray.layer;
    leg.column = u0.tile;
    leg.row = select(falling, last_word - v0.tile, v0.tile);
    leg.columns = u1.tile - u0.tile;
    leg.rows = abs(v1.tile - v0.tile);
    leg.run = leg.columns * 256.0F + (u1.steps - u0.steps);
    // As in `walk_rows`, a level ray is given a rise of one step.
    leg.rise = max(abs((v1.tile - v0.tile) * 256.0F + (v1.steps - v0.steps)), 1.0F);
    leg.entry = truncate((u0.steps - no_fraction) * leg.rise) + truncate(to_next_row * leg.run);
}

/// Moves on to the tile where the ray crosses the middle of a later column. Any point in that column would
/// serve, which allows for the row's rounding: four times 2^-24 of at most 251 + 2 run / rise columns, or
/// 0.04.
SIGHTLANE_INLINE void advance(TileLeg& leg, Float columns) {
    const Float across = columns * leg.rise;
    const Float to_middle = across + (leg.rise * 0.5F - to_float(leg.entry) * 0x1p-8F);
    const Float rows = whole_part(to_middle / leg.run + 1.0F);
    leg.column = leg.column + columns;
    leg.columns = leg.columns - columns;
    leg.row = leg.row + rows;
    leg.rows = leg.rows - rows;
    leg.entry = leg.entry + (truncate(rows * leg.run - across) << step_bits);
}

} // namespace
} // namespace sightlane::kernels
