// A ray against one window of tiles. Windows are laid out with a ray in each lane, and then each is scanned
// with one of its rows in each lane, which needs no gather and no branch.
//
// u runs along the columns of the ray's layer and v along its rows. The ray starts at the end with the lesser
// v, and `0 <= rise <= |run|`. Every float here that is not a quotient holds its value exactly.
#pragma once

#include "kernels/math/shifts.hpp"
#include "kernels/occlusion/ground_queue.hpp"
#include "kernels/occlusion/tile_walk.hpp"

namespace sightlane::kernels {
namespace {

/// With its offset in a strip, a window keeps clear of a word's top bit.
constexpr float window_columns = 24;
constexpr std::size_t window_rows = lane_count > 8 ? lane_count : 8;
static_assert(window_rows <= spare_rows);

/// The most tiles that a ray in the lanes spans along an axis. Its run and rise are then at most 51,202
/// steps.
constexpr float longest_span = 200;

/// Places in the lanes are counted from this many tiles before the grid, so that they are positive.
constexpr float tile_bias = 1024;

/// `nearest_step` in lanes, biased, for a place from -1,024 to 31,000: floats from 2^15 to 2^16 are one step
/// apart.
SIGHTLANE_INLINE Int nearest_steps(Float place) {
    const Float sum = place + (0x1p15F + tile_bias);
    const Int step = as_bits(sum) & 0x7fffffU;
    const Int inwards = select(place < sum - (0x1p15F + tile_bias), Int(~0U), Int(1U));
    return step + select(equal(step & 255U, 0U), inwards, Int(0U));
}

/// The fields of a queued ray. The first four are in steps.
enum TileField : std::size_t { start_u, start_v, signed_run, whole_rise, tile_tag, tile_field_count };
using TileRays = QueuedRays<tile_field_count>;

/// A tag's bytes are the ray's index, its layer, and the columns and the rows that lie before its window.
constexpr std::uint32_t second_layer = 1U << 8;
static_assert(max_rays <= 256 && longest_span < 255);

SIGHTLANE_INLINE TileRays orient_rays(Vec<2> from, Vec<2> to, Int index) {
    const Int x0 = nearest_steps(from[0]), y0 = nearest_steps(from[1]);
    const Int x1 = nearest_steps(to[0]), y1 = nearest_steps(to[1]);
    const Float dx = to_float(x1 - x0), dy = to_float(y1 - y0);
    const Bool steep = abs(dx) < abs(dy);
    const Float du = select(steep, dy, dx), dv = select(steep, dx, dy);
    const Bool backwards = dv < 0.0F;
    const Int x = select(backwards, x1, x0), y = select(backwards, y1, y0);
    const Float run = as_float(as_bits(du) ^ (as_bits(dv) & 0x80000000U));
    return {{select(steep, y, x), select(steep, x, y), truncate(run), truncate(abs(dv)),
             index | select(steep, Int(second_layer), Int(0U))}};
}

/// A ray as seen from the tile of its start.
struct TileLine {
    Float u, v; ///< The start, in steps.
    Float run, rise;
    Bool leftwards;
};

/// As in `walk_rows`, a level ray is given a rise of one step.
SIGHTLANE_INLINE TileLine line_of(const TileRays& rays) {
    const Float run = to_float(rays.fields[signed_run]);
    return {to_float(rays.fields[start_u] & 255U), to_float(rays.fields[start_v] & 255U), run,
            max(to_float(rays.fields[whole_rise]), 1.0F), run < 0.0F};
}

/// How many of a ray's columns and rows lie before a window.
struct TileProgress {
    Float columns, rows;
};

/// A tile that is left lies past the window's columns or past its rows, so it is in or after both the first
/// column that the ray touches past the rows, and the first row that it touches past the columns. The slack
/// allows for a corner, and for four roundings of a number below 256; at worst a tile is tested twice.
SIGHTLANE_INLINE TileProgress next_window(const TileLine& line, TileProgress done) {
    constexpr float slack = 0.01F;
    const Float u = select(line.leftwards, 256.0F - line.u, line.u) * 0x1p-8F, v = line.v * 0x1p-8F;
    const Float columns = done.columns + window_columns, rows = done.rows + float{window_rows};
    const Float column_there = u + (rows - v) * (abs(line.run) / line.rise) - slack;
    const Float row_there = v + (columns - u) * (line.rise / abs(line.run)) - slack;
    return {to_float(truncate(min(column_there, columns))), to_float(truncate(min(row_there, rows)))};
}

constexpr std::size_t window_batch = 64;

/// Row k of a window is touched from bit `(first + k run) / rise` up to but not including bit
/// `(past + k run) / rise`, each rounded to the nearest.
struct alignas(Float) TileWindows {
    float first[window_batch], past[window_batch], run[window_batch], inverse_rise[window_batch];
    float end_row[window_batch];
    std::uint32_t word[window_batch];
    /// The window's bits. The end's column is left out from its row on, which also hides the line beyond the
    /// end, and the start's column is left out of the first row.
    std::uint32_t columns[window_batch], end_column[window_batch], start_column[window_batch];
};

/// The word for a row of a strip, both biased. Off the grid it is an empty one with empty ones after it.
SIGHTLANE_INLINE Int word_of(const TileMap& map, Bool second, Int column, Float row) {
    const auto pick = [&](std::uint32_t a, std::uint32_t b) { return select(second, Int(b), Int(a)); };
    const TileLayer* layers = map.layers;
    const Float strip = clamp(to_float(column >> 3) - (tile_bias - lead_columns) / strip_columns, 0.0F,
                              to_float(pick(layers[0].strips - 1, layers[1].strips - 1)));
    const Float kept_row =
        clamp(row - tile_bias, -float{spare_rows}, to_float(pick(map.frame.size[1], map.frame.size[0])));
    return pick(layers[0].first, layers[1].first) + truncate(kept_row) +
           times(truncate(strip), pick(layers[0].stride, layers[1].stride));
}

/// Fills the windows from `at` on, and returns the rays that go on past theirs.
SIGHTLANE_INLINE Bool lay_out(const TileMap& map, const TileRays& rays, const TileLine& line,
                              TileProgress done, bool holds_start, TileWindows& windows, std::size_t at) {
    const Int u = rays.fields[start_u], v = rays.fields[start_v];
    const Float start_column = to_float(u >> step_bits), start_row = to_float(v >> step_bits);
    const Float span = abs(to_float((u + rays.fields[signed_run]) >> step_bits) - start_column);
    const Float end_row = to_float((v + rays.fields[whole_rise]) >> step_bits) - start_row - done.rows;
    const Float reached = min(done.columns + (window_columns - 1), span);
    const Float left = start_column + select(line.leftwards, -reached, done.columns);
    const Int word_start = truncate(left) & ~(strip_columns - 1);
    const Float left_bit = left - to_float(word_start);

    const Int from_left = bits_from(left_bit),
              past_right = bits_from(left_bit + (reached - done.columns) + 1.0F);
    const Int leftmost = Int(0U) - from_left, rightmost = (Int(0U) - past_right) >> 1;
    const Bool holds_end = equal(reached, span);
    store(windows.columns + at, from_left ^ past_right);
    store(windows.end_column + at, select(holds_end, select(line.leftwards, leftmost, rightmost), Int(0U)));
    store(windows.start_column + at, holds_start ? select(line.leftwards, rightmost, leftmost) : Int(0U));
    store(windows.end_row + at, end_row);
    const Bool second = unequal(rays.fields[tile_tag] & second_layer, 0U);
    store(windows.word + at, word_of(map, second, word_start, start_row + done.rows));

    // The line enters row k at bit (whole + part / 256 + k run) / rise. Flooring part / 256 leaves that
    // quotient's floor as it is, and 1 less in `part` takes in the column before a corner. With an integer n
    // above it, floor(n / rise) is the whole number nearest to (n + 1/2 - rise / 2) / rise, which is at least
    // 1 / (2 rise) > 2^-17 from a tie. The scan rounds it twice, and only values up to 32 matter, so it errs
    // by at most 32 * 2^-23 = 2^-18. The numerators are exact: each product is below 256 * 51,202 < 2^24, and
    // as the window lies on the ray, each sum is a multiple of 1/2 below 64 |run| < 2^22.
    const Float whole = (start_column - to_float(word_start)) * line.rise + done.rows * line.run;
    const Int part = truncate(line.u * line.rise) - truncate(line.v * line.run);
    const Float centred = whole + (0.5F - line.rise * 0.5F);
    const auto in_tiles = [](Int steps) { return to_float(steps & ~255U) * 0x1p-8F; };
    store(windows.first + at, centred + in_tiles(part - 1U) + min(line.run, 0.0F));
    store(windows.past + at, centred + in_tiles(part) + max(line.run, 0.0F) + line.rise);
    store(windows.run + at, line.run);
    store(windows.inverse_rise + at, 1.0F / line.rise);
    return (!holds_end) | (end_row >= float{window_rows});
}

/// A bit for each lane in which the ray touches no solid tile: `all_lanes` if window `i` is clear.
SIGHTLANE_INLINE std::uint32_t scan(const std::uint32_t* words, const TileWindows& windows, std::size_t i) {
    static constexpr float row_numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    static constexpr std::uint32_t first_row[max_lanes] = {~0U};
    Int touched_solid = 0U;
    SIGHTLANE_UNROLL(8)
    for (std::size_t k = 0; k < window_rows; k += lane_count) {
        const Float row = load(row_numbers + k);
        const Float along = row * windows.run[i];
        const Int touched = bits_from((along + windows.first[i]) * windows.inverse_rise[i]) ^
                            bits_from((along + windows.past[i]) * windows.inverse_rise[i]);
        Int exempt = select(row >= windows.end_row[i], Int(windows.end_column[i]), Int(0U));
        if (k == 0)
            exempt = exempt | (load(first_row) & windows.start_column[i]);
        touched_solid = touched_solid | (load(words + windows.word[i] + k) & touched & (exempt ^ ~0U));
    }
    return to_bits(equal(touched_solid & windows.columns[i], 0U));
}

} // namespace
} // namespace sightlane::kernels
