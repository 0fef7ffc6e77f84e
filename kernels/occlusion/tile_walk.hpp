// One ray of any length over tiles, a row at a time in 64-bit integers.
#pragma once

#include "kernels/occlusion/ground_rays.hpp"
#include "kernels/occlusion/tile_table.hpp"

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
SIGHTLANE_INLINE bool any_solid(const std::uint32_t* row, std::size_t stride, std::int64_t first,
                                std::int64_t last) {
    for (; first <= last; first += strip_columns) {
        const auto column = static_cast<std::size_t>(first);
        const std::uint32_t word = row[column / strip_columns * stride] >> column % strip_columns;
        if (word << (31 - lesser(last - first, strip_columns - 1)) != 0)
            return true;
    }
    return false;
}

/// The tile rule, for ends in steps. The ray is turned and mirrored to go along rising columns and rows.
SIGHTLANE_INLINE bool walk_rows(const TileMap& map, const std::int64_t (&ends)[2][2]) {
    const auto length = [&](int c) { return greater(ends[0][c] - ends[1][c], ends[1][c] - ends[0][c]); };
    const int u = length(0) < length(1), v = 1 - u;
    const int start = ends[1][u] < ends[0][u], end = 1 - start;
    const std::int64_t columns = map.frame.size[u], rows = map.frame.size[v];
    const std::int64_t falling = ends[end][v] < ends[start][v];
    const std::int64_t u0 = ends[start][u],
                       v0 = ends[start][v] + falling * (rows * tile_steps - 2 * ends[start][v]);
    // A level ray is given a rise of one step, which takes it out of its row no sooner than its end.
    const std::int64_t run = length(u), rise = greater(length(v), 1);
    const std::int64_t start_row = v0 >> step_bits, end_row = (v0 + length(v)) >> step_bits;
    const std::int64_t end_column = ends[end][u] >> step_bits;

    const std::uint32_t* words = map.words + map.layers[u].first + falling * rows;
    const std::int64_t denominator = rise * tile_steps;
    const MixedNumber columns_a_row = divide(run * tile_steps, denominator);
    std::int64_t row = greater(start_row, 0);
    MixedNumber exit = divide(u0 * rise + (row * tile_steps - v0) * run, denominator);
    // On a corner, the line touches the column before it too.
    const auto first_after = [](MixedNumber crossing) { return crossing.whole - (crossing.rest == 0); };
    std::int64_t first = row == start_row ? (u0 >> step_bits) + 1 : first_after(exit);
    for (const std::int64_t last_row = lesser(end_row, rows - 1); row <= last_row; ++row) {
        exit = add(exit, columns_a_row, denominator);
        const std::int64_t last = lesser(exit.whole, end_column - (row == end_row));
        if (any_solid(words + row, map.layers[u].stride, greater(first, 0), lesser(last, columns - 1)))
            return true;
        first = first_after(exit);
    }
    return false;
}

SIGHTLANE_NOINLINE inline bool walk_is_blocked(const TileMap& map, const RayArrays& rays, std::size_t i) {
    constexpr Extent reach[] = {{-farthest_tile, farthest_tile}, {-farthest_tile, farthest_tile}};
    double ends[2][3];
    if (!clip_ray<2>(map.frame, rays, i, reach, ends))
        return false;
    return walk_rows(map, {{nearest_step(ends[0][0]), nearest_step(ends[0][1])},
                           {nearest_step(ends[1][0]), nearest_step(ends[1][1])}});
}

} // namespace
} // namespace sightlane::kernels
