// Writes the result from the canvases, and reads it at positions.
//
// A position on a wall's face belongs to the open tile, so reading needs the walls as they were at the
// update. They matter only next to a lit tile. Only those are kept, so a few viewers on a large grid pay
// little.
#pragma once

#include "kernels/fog/fog_canvas.hpp"
#include "kernels/walls/tiles/tiles_under.hpp"

namespace sightlane::kernels {
namespace {

/// The index of the block that holds a tile.
SIGHTLANE_INLINE std::uint32_t block_at(const GroundFrame& frame, std::uint32_t x, std::uint32_t y) {
    return y / block_rows * ((frame.size[0] + block_columns - 1) / block_columns) + x / block_columns;
}

/// Where the walls start that are kept by the block that holds column `x`.
SIGHTLANE_INLINE std::uint32_t first_kept_column(std::uint32_t x) {
    return x < block_columns ? 0 : x - x % block_columns - strip_columns;
}

/// For the block that starts at (x, y). What it keeps of tiles off the grid is never read.
SIGHTLANE_INLINE void keep_walls(const TileMap& map, std::uint32_t x, std::uint32_t y, BlockWalls& kept) {
    static_assert(spare_words > block_rows);
    for_each_column<3>([&](std::size_t k) {
        const std::size_t strip =
            lesser(first_kept_column(x) + 32 * k, map.frame.size[0] - 1) / strip_columns;
        const std::uint32_t* const rows =
            map.words + map.layers[0].first + strip * map.layers[0].stride + y - 1;
        SIGHTLANE_UNROLL(4)
        for (std::size_t i = 0; i < block_rows; i += lane_count)
            store(kept.strips[k] + i, load(rows + i));
        std::memcpy(kept.strips[k] + block_rows, rows + block_rows, 2 * sizeof *rows);
    });
}

/// Rows go in bands, so that each cache line of a canvas is read once, and columns two strips at a time.
void copy_canvases(const TileMap& shared_map, const std::uint32_t* canvases, const LitArea& canvas,
                   std::uint32_t count, std::uint32_t first_row, std::uint32_t end_row, FogResult result) {
    const TileMap map = shared_map; // No store can alias a copy.
    const std::uint32_t width = map.frame.size[0];
    const std::size_t canvas_words = std::size_t{canvas.strips} * canvas.rows;
    for (std::uint32_t band = first_row; band < end_row; band += block_rows)
        for (std::uint32_t x = 0; x < width; x += block_columns) {
            const std::uint32_t* const first =
                canvases + word_of(canvas, static_cast<int>(x), static_cast<int>(band));
            std::uint32_t rows[2][block_rows];
            Int any_lit = 0U;
            for (std::size_t strip = 0; strip < 2; ++strip)
                for (std::size_t i = 0; i < block_rows; i += lane_count) {
                    const std::uint32_t* const words = first + strip * canvas.rows + i;
                    Int lit = load(words);
                    for (std::size_t k = 1; k < count; ++k)
                        lit = lit | load(words + k * canvas_words);
                    store(rows[strip] + i, lit);
                    any_lit = any_lit | lit;
                }
            if (!any(unequal(any_lit, 0U)))
                continue;
            keep_walls(map, x, band, result.walls[block_at(map.frame, x, band)]);
            const std::uint32_t last = lesser(width - x, block_columns) - 1;
            for (std::uint32_t i = 0; i < lesser(end_row - band, block_rows); ++i) {
                const std::uint64_t bits =
                    (std::uint64_t{rows[1][i]} << 32 | rows[0][i]) & ~std::uint64_t{0} >> (63 - last);
                const std::uint32_t tile = (band + i) * width + x;
                result.visible[tile / 64] |= bits << tile % 64;
                result.visible[(tile + last) / 64] |= bits >> 1 >> (63 - tile % 64);
            }
        }
}

/// This and the next take a tile of the grid, and give their answer in the lowest bit.
SIGHTLANE_INLINE std::uint64_t is_lit(const GroundFrame& frame, FogResult result, std::uint32_t x,
                                      std::uint32_t y) {
    const std::uint32_t tile = y * frame.size[0] + x;
    return result.visible[tile / 64] >> tile % 64;
}

/// A tile with no lit one around it counts as open: a position there is dark whichever tile it belongs to.
SIGHTLANE_NOINLINE std::uint32_t was_solid(const GroundFrame& frame, FogResult result, std::uint32_t x,
                                           std::uint32_t y) {
    for (std::uint32_t row = greater(y, 1) - 1; row < lesser(y + 2, frame.size[1]); ++row)
        for (std::uint32_t column = greater(x, 1) - 1; column < lesser(x + 2, frame.size[0]); ++column)
            if ((is_lit(frame, result, column, row) & 1) != 0) {
                const BlockWalls& kept = result.walls[block_at(frame, column, row)];
                const std::uint32_t bit = x - first_kept_column(column);
                return kept.strips[bit / 32][y + 1 - (row - row % block_rows)] >> bit % 32;
            }
    return 0;
}

void visible_at(const GroundFrame& frame, FogResult result, const Call& call) {
    test_tiles_under(
        frame, call, [&](std::uint32_t x, std::uint32_t y) { return is_lit(frame, result, x, y); },
        [&](std::uint32_t x, std::uint32_t y) { return was_solid(frame, result, x, y); });
}

} // namespace
} // namespace sightlane::kernels
