// One ray of any length over tiles, a row at a time in 64-bit integers.
#pragma once

#include "kernels/occlusion/ground_rays.hpp"
#include "kernels/occlusion/tile_table.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// Ends are whole numbers of steps, 256 to a tile.
constexpr int step_bits = 8;
constexpr std::int64_t tile_steps = 1 << step_bits;

/// Ends are then within 2^28 steps and differences within 2^29, so a sum of two products is below 2^59.
constexpr double farthest_tile = 0x1p20;

SIGHTLANE_INLINE std::int64_t lesser(std::int64_t a, std::int64_t b) { return a < b ? a : b; }
SIGHTLANE_INLINE std::int64_t greater(std::int64_t a, std::int64_t b) { return a < b ? b : a; }

/// The nearest step strictly inside the tile that holds `place`.
SIGHTLANE_INLINE std::int64_t nearest_step(double place) {
    const double exact_steps = place * tile_steps;
    const double rounded = (exact_steps + 0x1.8p52) - 0x1.8p52;
    const auto step = static_cast<std::int64_t>(rounded);
    return step % tile_steps != 0 ? step : exact_steps < rounded ? step - 1 : step + 1;
}

/// A fraction as its floor and what is left of its numerator.
struct MixedNumber {
    std::int64_t whole, rest;
};

SIGHTLANE_INLINE MixedNumber divide(std::int64_t numerator, std::int64_t denominator) {
    const std::int64_t whole = numerator / denominator - (numerator % denominator < 0 ? 1 : 0);
    return {whole, numerator - whole * denominator};
}

SIGHTLANE_INLINE MixedNumber add(MixedNumber a, MixedNumber b, std::int64_t denominator) {
    const std::int64_t carry = a.rest + b.rest >= denominator ? 1 : 0;
    return {a.whole + b.whole + carry, a.rest + b.rest - (denominator & -carry)};
}

/// Whether a row has a solid tile from column `first` to `last`. They are on the grid, or in falling order.
SIGHTLANE_INLINE bool any_solid(const TileMap& map, const TileLayer& layer, std::int64_t row,
                                std::int64_t first, std::int64_t last) {
    constexpr std::int64_t at_once = 32 - strip_columns;
    for (; first <= last; first += at_once) {
        const std::uint32_t column = static_cast<std::uint32_t>(first) + lead_columns;
        assert(column / strip_columns < layer.strips);
        const std::uint32_t word = map.words[layer.first + column / strip_columns * layer.stride + row];
        if ((word >> column % strip_columns & ((2U << lesser(last - first, at_once - 1)) - 1)) != 0)
            return true;
    }
    return false;
}

/// The tile rule, for ends in steps.
SIGHTLANE_INLINE bool walk_rows(const TileMap& map, const std::int64_t* a, const std::int64_t* b) {
    const int u = greater(a[1] - b[1], b[1] - a[1]) > greater(a[0] - b[0], b[0] - a[0]) ? 1 : 0, v = 1 - u;
    const std::int64_t* start = a[v] <= b[v] ? a : b;
    const std::int64_t* end = a[v] <= b[v] ? b : a;
    // A level ray is given a rise of one step, which takes it out of its row no sooner than its end.
    const std::int64_t run = end[u] - start[u], rise = greater(end[v] - start[v], 1);
    const std::int64_t* left = run < 0 ? end : start;
    const std::int64_t* right = run < 0 ? start : end;

    const std::int64_t first_row = greater(start[v] >> step_bits, 0);
    const std::int64_t last_row = lesser(end[v] >> step_bits, std::int64_t{map.frame.size[v]} - 1);
    const std::int64_t denominator = rise * tile_steps;
    const MixedNumber columns_a_row = divide(run * tile_steps, denominator);
    MixedNumber entry = divide(start[u] * rise + (first_row * tile_steps - start[v]) * run, denominator);
    for (std::int64_t row = first_row; row <= last_row; ++row) {
        const MixedNumber exit = add(entry, columns_a_row, denominator);
        // On a corner, the line touches the column before it too.
        std::int64_t first = lesser(entry.whole - (entry.rest == 0), exit.whole - (exit.rest == 0));
        std::int64_t last = greater(entry.whole, exit.whole);
        first = greater(first, (left[u] >> step_bits) + (row == left[v] >> step_bits));
        last = lesser(last, (right[u] >> step_bits) - (row == right[v] >> step_bits));
        if (any_solid(map, map.layers[u], row, greater(first, 0),
                      lesser(last, std::int64_t{map.frame.size[u]} - 1)))
            return true;
        entry = exit;
    }
    return false;
}

SIGHTLANE_NOINLINE inline bool walk_is_blocked(const TileMap& map, const RayArrays& rays, std::size_t i) {
    constexpr Interval reach[] = {{-farthest_tile, farthest_tile}, {-farthest_tile, farthest_tile}};
    double ends[2][3];
    if (!clip_ray<2>(map.frame, rays, i, reach, ends))
        return false;
    const std::int64_t from[] = {nearest_step(ends[0][0]), nearest_step(ends[0][1])};
    const std::int64_t to[] = {nearest_step(ends[1][0]), nearest_step(ends[1][1])};
    return walk_rows(map, from, to);
}

} // namespace
} // namespace sightlane::kernels
