// Which tile a place belongs to. It needs no lane layer.
//
// A game that keeps a unit out of a wall leaves it on the wall's face, and `floor` puts half of all faces
// inside the wall. So a place that is only just inside a solid tile belongs to the open tile beside it.
#pragma once

#include "kernels/isa/compiler.hpp"
#include "kernels/walls/ground_frame.hpp"

namespace sightlane::kernels {
namespace {

/// A place that is this close to a grid line, or closer, is on it.
constexpr float face_depth = 1.0F / 512;

/// It may be off the grid.
struct Tile {
    int x, y;
};

SIGHTLANE_INLINE bool is_on_grid(const GroundFrame& frame, Tile tile) {
    return static_cast<std::uint32_t>(tile.x) < frame.size[0] &&
           static_cast<std::uint32_t>(tile.y) < frame.size[1];
}

/// For a place on the grid. The result is off the grid for one on the outer face of a solid tile.
/// `is_solid(x, y)` gives its answer in its lowest bit, and gets only tiles of the grid.
template <class IsSolid>
SIGHTLANE_INLINE Tile tile_of_place(const GroundFrame& frame, float x, float y, IsSolid is_solid) {
    const auto is_open = [&](Tile tile) {
        return !is_on_grid(frame, tile) ||
               (is_solid(static_cast<std::uint32_t>(tile.x), static_cast<std::uint32_t>(tile.y)) & 1) == 0;
    };
    const auto across_line = [](float place, int tile) {
        const float fraction = place - static_cast<float>(tile);
        return fraction <= face_depth ? tile - 1 : fraction >= 1 - face_depth ? tile + 1 : tile;
    };
    const Tile own{static_cast<int>(x), static_cast<int>(y)};
    if (is_open(own))
        return own;
    // Away from a corner, some of these three are `own` or each other.
    const Tile across{across_line(x, own.x), across_line(y, own.y)};
    const Tile along_x{across.x, own.y}, along_y{own.x, across.y};
    const bool open_x = is_open(along_x), open_y = is_open(along_y);
    if (open_x != open_y)
        return open_x ? along_x : along_y;
    if (!is_open(across))
        return own; // It is buried, or in a diagonal gap, where neither side has the better claim.
    if (!open_x)
        return across;
    return is_on_grid(frame, along_x) ? along_x : along_y;
}

} // namespace
} // namespace sightlane::kernels
