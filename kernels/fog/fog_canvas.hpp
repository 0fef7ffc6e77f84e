// Adds lit tiles to a canvas or a patch.
#pragma once

#include "kernels/fog/fog_table.hpp"
#include "kernels/math/lanes.hpp"
#include "kernels/math/scalars.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// The word that holds a tile of the area.
SIGHTLANE_INLINE std::uint32_t word_of(const LitArea& area, int column, int row) {
    const auto x = static_cast<std::uint32_t>(column - area.column);
    const auto y = static_cast<std::uint32_t>(row - area.row);
    assert(x / 32 < area.strips && y < area.rows);
    return area.first + x / 32 * area.rows + y;
}

SIGHTLANE_INLINE void add_lit(std::uint32_t* rows, Int lit) { store(rows, load(rows) | lit); }

/// What is left of `bits << shift` for the next strip.
SIGHTLANE_INLINE Int shifted_out(Int bits, int shift) { return bits >> 1 >> (31 - shift); }

SIGHTLANE_INLINE void draw_patch(const FogScene& scene, const LitArea& patch) {
    const std::uint32_t* const from = scene.cache.patches + patch.first;
    std::uint32_t* const to = scene.canvases + word_of(scene.canvas, patch.column, patch.row);
    const std::size_t strips = patch.strips, rows = patch.rows, canvas_rows = scene.canvas.rows;
    const int shift = patch.column & 31;
    for (std::size_t row = 0; row < rows; row += lane_count) {
        Int carried = 0U;
        for (std::size_t strip = 0; strip < strips; ++strip) {
            Int bits = load(from + strip * rows + row);
            add_lit(to + strip * canvas_rows + row, bits << shift | carried);
            carried = shifted_out(bits, shift);
        }
        add_lit(to + strips * canvas_rows + row, carried);
    }
}

} // namespace
} // namespace sightlane::kernels
