// Tests lines against a window of tiles each, with a line in each lane.
//
// A walk from tile to tile would branch at every step. This is scan conversion instead: in each row a line
// touches one span of columns, so the row's test is the AND of its word with a mask. A window is 8 words of
// a strip, or 8 rows of 31 columns. Cursors mark where the spans start and stop, and move by the line's slope
// from one row to the next.
//
//     row 2   .  .  .  .  .  .  .  .  .  .  .  .  o  o  o  E  .      S, E: the ends' tiles, which never block
//     row 1   .  .  .  .  .  .  .  o  o  o  o  o  o  .  .  .  .      o: the tiles to test
//     row 0   .  .  .  S  o  o  o  o  .  .  .  .  .  .  .  .  .
//             left        first    |  leave                end
//                                enter
//
// A line touches each tile that it passes less than a step from. So near a corner it touches all four tiles,
// and a shallow line is in two rows at once for many columns. Each row's `enter` and the `leave` of the row
// before are therefore two cursors, and both must give their column exactly.
#pragma once

#include "kernels/math/integers.hpp"
#include "kernels/walls/tiles/tile_cursor.hpp"
#include "kernels/walls/tiles/tile_lines.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t window_rows = 8;
static_assert(window_rows <= spare_words);

struct TileWindow {
    alignas(Int) std::uint32_t word[lane_count]; ///< The index of row 0's.
    Int first, leave, enter, end, slope;         ///< The cursors of the picture, and their step.
    Int left;                                    ///< The strip's left side, as a `u`.
    Int end_height;                              ///< The steps from the top of row 0 up to the line's end.
};

/// Places a window on the line and sets its cursors. (u, v) is in the last tile that needs no test: the
/// window is in that tile's strip, and starts in its row.
///
/// The line crosses the top of row k at column `(crossing / 256 + k run) / rise`. Growing the tiles by a step
/// along both axes adds `run + rise` to `crossing` for the row below, and takes it off for the row above.
///
/// In a later window, a line of over 127 columns a row may have entered row 1 before the strip. Its cursor
/// then starts at column 0. That is right for row 2 as well, which lies past the word either way.
///
/// Why floats get a column's floor right:
/// - The floor stays the same if `crossing / 256` is first floored, to a whole n, and then a half is added.
/// - `(n + 0.5) / rise` is at least `0.5 / rise` from a whole number, which is more than 7e-6.
/// - Below 32, a cursor errs by under 5e-6: 4e-6 from rounding each term twice, and 1e-6 from truncating 8.
template <bool is_first>
SIGHTLANE_INLINE void lay_out(const TileMap& map, const TileLine& line, Int u, Int v, TileWindow& window) {
    constexpr int strip_bits = step_bits + 4;
    static_assert(strip_columns * tile_steps == 1 << strip_bits);
    const TileLayer* const layers = map.layers;
    const Int strip = times(u >> strip_bits, by_layer(line.steep, layers[0].stride, layers[1].stride));
    store(window.word, by_layer(line.steep, layers[0].first, layers[1].first) + strip + (v >> step_bits));

    const Int left = u & ~0U << strip_bits, start = line.u - left, to_top = (v | 255U) + 1U - line.v;
    const Int run = truncate(line.run), rise = truncate(line.rise);
    const Int crossing = times(start, rise) + times(to_top, run), margin = run + rise;
    const Int enter = is_first ? crossing - margin : max_signed(crossing - margin, 0U);
    assert(!any(less_signed(enter, 0U) | less_signed(line.u + run, u) | less_signed(rise + 256U, to_top)));
    const Float per_rise = cursor_unit / max(line.rise, 0x1p-20F);
    const auto cursor_of = [&](Int at) { return cursor_at((to_float(at >> step_bits) + 0.5F) * per_rise); };
    window.first = ((u - left) << (cursor_bits - step_bits)) + (cursor_zero + cursor_column);
    window.leave = cursor_of(crossing + margin - 1U) + cursor_column; // A whole step away is not touching.
    window.enter = cursor_of(enter);
    window.end = cursor_at(to_float(start + run) * (cursor_unit / 256));
    window.slope = cursor_step(line.run * per_rise);
    window.left = left;
    window.end_height = rise - to_top;
}

SIGHTLANE_INLINE Bool ends_above(const TileWindow& window, std::uint32_t row) {
    return less_signed(row * 256 - 1, window.end_height);
}

SIGHTLANE_INLINE Bool goes_on(const TileWindow& window) {
    return is_past_word(window.end) | ends_above(window, window_rows - 1);
}

struct TileScan {
    Bool clear;
    Int next_u; ///< For a line that goes on, the left side of the first column that is not fully tested.
};

/// From the end's row on, a span stops at `end`. That leaves out the end's tile, the line beyond it, and
/// whatever words follow the grid's last row.
SIGHTLANE_INLINE TileScan scan(const std::uint32_t* words, const TileWindow& window) {
    Int enter = window.first, leave = window.leave, touched = 0U;
    Vec<4> solid;
    SIGHTLANE_UNROLL(8)
    for (std::uint32_t row = 0; row < window_rows; ++row) {
        if (row % 4 == 0)
            solid = look_up_four(words + row, window.word);
        const Int stop = select(ends_above(window, row), leave, window.end);
        const Int span = bits_from(enter) & (bits_from(stop) ^ ~0U);
        touched = touched | (span & as_bits(solid[static_cast<int>(row % 4)]));
        enter = row == 0 ? window.enter : enter + window.slope;
        leave = leave + window.slope;
        if (row % 3 == 2) { // A fourth slope of 31 could pass 128.
            enter = held_in_word(enter);
            leave = held_in_word(leave);
        }
    }
    return {equal(touched, 0U),
            window.left + ((held_in_word(enter) - cursor_zero) >> cursor_bits << step_bits)};
}

} // namespace
} // namespace sightlane::kernels
