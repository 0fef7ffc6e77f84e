// What src/ knows of the fog kernels. All lengths are in tiles.
//
// Each viewer's surroundings are four quadrants, which share their axes. In a quadrant, x and y count tiles
// away from the viewer. A wall (a, b) hides the tiles (x, y), other than itself, for which
//
//     x >= a,   y >= b,   (a - h) / (b + h) < x / y < (a + h) / (b - h),   with h = 1/2 + 1/256.
//
// Those slopes are the outer corners of the wall, grown by the margin of the tile rule. Up to x + y = 128,
// the margin adds only the tiles whose rays go exactly through a corner.
#pragma once

#include "kernels/loops/call.hpp"
#include "kernels/walls/tiles/tile_table.hpp"

namespace sightlane::kernels {

/// A window is this many tiles a side, with the viewer in a corner: a word for each row, in the grid's order.
constexpr int fog_window = 24;

/// Bit 0 of a quadrant's number is set if it runs towards lower columns, and bit 1 if towards lower rows.
constexpr int quadrant_count = 4;

/// The shadow table has a window for each place of a wall, which holds the tiles that it hides.
constexpr int shadow_quadrant_words = fog_window * fog_window * fog_window;
constexpr int shadow_row_words = fog_window * fog_window;

/// A rectangle of lit tiles, somewhere in an array of words. It is cut into strips of 32 columns, each with a
/// word for each row: tile (column + x, row + y) is bit `x % 32` of word `first + x / 32 * rows + y`.
///
/// The *canvas* is the one that covers the grid. A *patch* holds what one viewer sees.
struct LitArea {
    std::uint32_t first;
    std::int32_t column, row;
    std::uint32_t strips, rows;
};

/// The canvas's margins take the parts of windows and patches that are off the grid.
constexpr int canvas_left_columns = 32, canvas_top_rows = fog_window;
constexpr std::uint32_t canvas_spare_strips = 3, canvas_spare_rows = canvas_top_rows + 2 * fog_window;

struct FogViewer {
    std::int32_t column, row;
    float forward[2];            ///< Zero for one who sees all round, so that turning is no change.
    float k, range, near_radius; ///< As in `Cone`. The cache keeps them as given, in the world's units.
    LitArea area;                ///< Where it is lit: the canvas, or its patch.
};

/// What the cache knows of the viewer with one index. Updates are numbered from 1.
struct CachedViewer {
    FogViewer viewer;
    std::uint32_t changes_in_a_row;
    std::uint64_t valid_at; ///< An update at which the patch was right, or 0.
};

/// The words set aside for a viewer's patch.
struct PatchRoom {
    std::uint32_t first, size;
};

/// A viewer with more changes in a row than this gets no patch until it rests.
constexpr std::uint32_t restless_changes = 2;

/// Changes to the walls are noted by blocks of this many tiles a side.
constexpr int wall_block = 32;

struct FogCache {
    std::size_t count; ///< Viewers from this index on are not cached.
    CachedViewer* viewers;
    const PatchRoom* rooms;
    std::uint32_t* patches;
    std::uint64_t now;
    std::uint64_t walls_changed_at;        ///< The last update that found any wall changed.
    const std::uint64_t* block_changed_at; ///< The same for each block, row by row.
};

/// The directions of one quadrant in which one viewer's beams run. The lanes fetch each group in one load.
struct FogWedge {
    float limit;         ///< The most that `x * x + y * y` may be: a whole number.
    std::uint32_t place; ///< The viewer's column, and above 16 bits its row's word in a strip of the map.
    std::uint32_t first; ///< The word of the viewer's row in the `LitArea`, if that began at column 0.
    std::uint32_t rows;  ///< Of the `LitArea`.

    float sure_slopes[2]; ///< Every tile between these is in the cone.

    float forward[2]; ///< Mirrored into the quadrant.
    float k, near_radius;
};

/// No tile beyond the radius is in the cone. All within it are, unless an edge of the cone cuts the quadrant.
struct Reach {
    float radius;
    bool cut;
};

/// A viewer whose quadrant fits a window.
struct WindowJob {
    const FogViewer* viewer;
    Reach reach;
};

/// So many viewers are lit together, and at most so many wedges. The last beams of a batch leave lanes idle.
constexpr std::size_t fog_batch = 1024;

/// One task's working memory.
struct FogScratch {
    FogViewer on_canvas[fog_batch], on_patches[fog_batch];
    WindowJob windows[fog_window / 8][fog_batch]; ///< Those of 8, 16 and 24 rows.
    FogWedge wedges[fog_batch];
};

/// The stack of beams has this many arrays, each of `beam_slack + width + height` words.
constexpr std::size_t beam_fields = 4, beam_slack = fog_batch + 128;

/// All that one task needs to light viewers.
struct FogScene {
    TileMap map;
    /// By quadrant, then by the wall's row and bit in the window. `max_lanes` spare words follow.
    const std::uint32_t* shadows;
    FogCache cache;
    std::uint32_t* canvases;
    LitArea canvas; ///< This task's.
    FogScratch* scratch;
    std::uint32_t* beams;
};

/// What an update leaves.
struct FogResult {
    const std::uint64_t* visible; ///< A mask of the grid.
    /// As they were at the update: tile (x, y) is bit `x % 32` of word `x / 32 * height + y`.
    const std::uint32_t* walls;
};

struct FogKernels {
    /// Adds the viewers from `first` to before `end` to the canvas. The call's inputs are the eye, the
    /// forward and the cone.
    void (*light)(const FogScene& scene, const Call& viewers, std::size_t first, std::size_t end);
    /// Writes the rows from `first_row`, a multiple of 64, to before `end_row` into a mask that starts
    /// clear. They are the union of `count` canvases, of which `canvas` is the first.
    void (*copy_canvases)(std::uint32_t width, const std::uint32_t* canvases, const LitArea& canvas,
                          std::uint32_t count, std::uint32_t first_row, std::uint32_t end_row,
                          std::uint64_t* visible);
    /// The call's input is the position.
    void (*visible_at)(const GroundFrame& frame, FogResult result, const Call& positions);
};

SIGHTLANE_DECLARE_TABLES(FogKernels, fog_tables, exact);

} // namespace sightlane::kernels
