// Rays against a window of tiles each: 8 rows of a strip, with a ray in each lane.
#pragma once

#include "kernels/occlusion/tile_cursor.hpp"
#include "kernels/occlusion/tile_legs.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t window_rows = 8;
static_assert(window_rows <= spare_words);

/// A window uses a word's bits 0 to 30.
struct TileWindow {
    alignas(Int) std::uint32_t word[lane_count];
    /// Cursors: the tile after the one reached, the one after the last that is touched in the first row, the
    /// first that is touched in the second row, and the end's column.
    Int next, leave, enter, end;
    Int slope;
    Float end_row;
};

/// Flooring `entry / 256` leaves each row's column as it is, and 1 less in `entry` takes in the column before
/// a corner. For a whole n, floor(n / rise) is also the floor of (n + 1/2) / rise, which is at least
/// 1 / (2 rise) > 1.5e-5 from a whole number. A cursor is within 5e-6 of that where it matters, below 32: it
/// is a sum of positive terms that are each rounded twice (32 * 2^-23) and then truncated (8 * 2^-23).
SIGHTLANE_INLINE void lay_out(const TileMap& map, const TileLeg& leg, TileWindow& window) {
    const Int reached = truncate(leg.column) & (strip_columns - 1);
    const Float bit = to_float(reached);
    const TileLayer* layers = map.layers;
    const Float words_a_column =
        by_layer(leg.layer, layers[0].stride / strip_columns, layers[1].stride / strip_columns);
    const Float strip =
        by_layer(leg.layer, layers[0].first, layers[1].first) + (leg.column - bit) * words_a_column;
    store(window.word, truncate(strip) + truncate(leg.row));

    const Float per_rise = cursor_unit / leg.rise, offset = bit * leg.rise + 0.5F;
    window.next = (reached << 23) + (cursor_zero + (1U << 23));
    window.leave = cursor_at((to_float(leg.entry >> step_bits) + (offset + leg.rise)) * per_rise);
    window.enter = cursor_at((to_float((leg.entry - 1U) >> step_bits) + offset) * per_rise);
    window.end = cursor_at((bit + leg.columns) * cursor_unit);
    window.slope = cursor_step(leg.run * per_rise);
    window.end_row = leg.rows;
}

SIGHTLANE_INLINE Bool goes_on(const TileWindow& window) {
    return (as_float(window.end) <= -0x1p31F) | (window.end_row >= float{window_rows});
}

struct TileScan {
    Int solid; ///< Not 0 if the ray is blocked.
    Int top;   ///< A cursor where the ray leaves the top row.
};

/// From the end's row on, only the columns before the end's count. That leaves out the end's tile, the line
/// beyond the end, and whatever words follow the grid's last row.
SIGHTLANE_INLINE void scan(const std::uint32_t* words, const TileWindow& window, TileScan& found) {
    Int enter = window.enter, leave = window.leave, entered = bits_from(window.next);
    Int in_any_row = 0U, before_end_row = 0U;
    Vec<4> solid;
    SIGHTLANE_UNROLL(8)
    for (int row = 0; row < int{window_rows}; ++row) {
        if (row % 4 == 0)
            solid = look_up_four(words + row, window.word);
        if (row != 0) {
            entered = bits_from(enter);
            enter = enter + window.slope;
            leave = leave + window.slope;
        }
        if (row != 0 && row % 3 == 0) {
            // A fourth slope of 31 could pass 128.
            enter = held_in_window(enter);
            leave = held_in_window(leave);
        }
        const Int touched = as_bits(solid[row % 4]) & (entered ^ bits_from(leave));
        in_any_row = in_any_row | touched;
        before_end_row = before_end_row | only_in(static_cast<float>(row) < window.end_row, touched);
    }
    found.solid = (in_any_row & (bits_from(window.end) ^ ~0U)) | before_end_row;
    found.top = enter;
}

/// How far to `advance` so that all the tiles up to the new one have been tested: to the window's last column
/// whose middle the ray crosses an eighth of a column before it leaves the top row. That is at least 5.
SIGHTLANE_INLINE Int columns_passed(const TileWindow& window, Int top) {
    constexpr auto short_of_the_top = static_cast<std::uint32_t>(0.625F * cursor_unit);
    return ((held_in_window(top) - short_of_the_top - window.next) >> 23) + 1U;
}

} // namespace
} // namespace sightlane::kernels
