// Writes the result from the canvases, and reads it at positions.
#pragma once

#include "kernels/fog/fog_canvas.hpp"
#include "kernels/fog/fog_tiles.hpp"
#include "kernels/walls/tiles/tiles_under.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t block_columns = 64, block_rows = max_lanes;

/// Rows go in bands, so that each cache line of a canvas is read once, and columns two strips at a time.
void copy_canvases(std::uint32_t width, const std::uint32_t* canvases, const LitArea& canvas,
                   std::uint32_t count, std::uint32_t first_row, std::uint32_t end_row,
                   std::uint64_t* visible) {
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
            const std::uint32_t last = lesser(width - x, block_columns) - 1;
            for (std::uint32_t i = 0; i < lesser(end_row - band, block_rows); ++i) {
                const std::uint64_t bits =
                    (std::uint64_t{rows[1][i]} << 32 | rows[0][i]) & ~std::uint64_t{0} >> (63 - last);
                const std::uint32_t tile = (band + i) * width + x;
                visible[tile / 64] |= bits << tile % 64;
                visible[(tile + last) / 64] |= bits >> 1 >> (63 - tile % 64);
            }
        }
}

void visible_at(const GroundFrame& frame, FogResult result, const Call& call) {
    test_tiles_under(frame, call, LitTiles{frame, result}, KeptWalls{frame, result});
}

} // namespace
} // namespace sightlane::kernels
