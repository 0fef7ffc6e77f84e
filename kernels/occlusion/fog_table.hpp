// What src/ knows of the fog kernels.
//
// Each viewer's surroundings are four quadrants, which share their axes. In a quadrant, x and y count tiles
// away from the viewer. A wall (a, b) hides the tiles (x, y), other than itself, with `x >= a`, `y >= b` and
// `(2a - 1) / (2b + 1) <= x / y <= (2a + 1) / (2b - 1)`: those slopes are the wall's outer corners.
#pragma once

#include "kernels/loops/call.hpp"
#include "kernels/occlusion/tile_table.hpp"

namespace sightlane::kernels {

/// A window is this many tiles a side, with the viewer in a corner: a word for each row, in the grid's order.
constexpr int fog_window = 24;

/// Bit 0 of a quadrant's number is set if it runs towards lower columns, and bit 1 if towards lower rows.
constexpr int quadrant_count = 4;

/// The shadow table has a window for each place of a wall, which holds the tiles that it hides.
constexpr int shadow_quadrant_words = fog_window * fog_window * fog_window;
constexpr int shadow_row_words = fog_window * fog_window;

/// The directions between two slopes x / y, both left out.
struct FogBeam {
    struct Slope {
        std::int32_t run, rise;
    } low, high;
};

/// What the viewers light, in strips of 32 columns: column `x` of row `y` is bit `x % 32` of word
/// `(x / 32 + 1) * stride + fog_window + y`. The margins take the parts of windows that are off the grid.
struct FogCanvas {
    std::uint32_t* words;
    std::uint32_t stride;
};

constexpr std::uint32_t canvas_spare_strips = 2;
constexpr std::uint32_t canvas_spare_rows = 2 * fog_window + max_lanes;

struct FogScene {
    TileMap map;
    FogCanvas canvas;
    /// By quadrant, then by the wall's row and bit in the window. `max_lanes` spare words follow.
    const std::uint32_t* shadows;
    /// Two lists with room for `width + height` each. Measured by x / (x + y), all directions span 1 and a
    /// wall's shadow 1 / (a + b), and a whole shadow lies between any two beams.
    FogBeam* beams[2];
};

struct FogKernels {
    /// Adds to the canvas. The call's inputs are the eye, the forward and the cone.
    void (*light)(const FogScene& scene, const Call& viewers);
    /// Sets the canvas's bits in a mask of the grid that starts clear.
    void (*copy_canvas)(const GroundFrame& frame, const FogCanvas& canvas, std::uint64_t* visible);
    /// The call's input is the position.
    void (*visible_at)(const GroundFrame& frame, const std::uint64_t* visible, const Call& positions);
};

SIGHTLANE_DECLARE_TABLES(FogKernels, fog_tables, exact);

} // namespace sightlane::kernels
