// Where a grid of tiles or heights lies in the world.
#pragma once

#include <sightlane/vectors.hpp>

namespace sightlane {

/// Which of the world's axes points up. 2D ignores it.
enum class UpAxis {
    y, ///< The grid's x and y are the world's x and z.
    z, ///< The grid's x and y are the world's x and y.
};

/// The most that a grid's width or height may be.
inline constexpr std::uint32_t max_grid_side = 20'000;

/// The most that a grid's cell size may be.
inline constexpr float max_cell_size = 2e31F;

/// A position's place on the grid is `(position - origin) / cell_size`, in floats and by a true division.
/// Arrays go row by row: element `y * width + x` belongs to place (x, y).
///
/// A grid is valid when its sides are at most `max_grid_side`, its cell size is above 0 and at most
/// `max_cell_size`, its origin is finite, and `up` is one of the two axes. A side of 0 makes it empty.
struct GroundGrid {
    std::uint32_t width = 0; ///< How many tiles, or how many heights, along the grid's x.
    std::uint32_t height = 0;
    float cell_size = 1;
    Vec2 origin = {}; ///< Place (0, 0): the low corner of the first tile, or where the first height stands.
    UpAxis up = UpAxis::y;
};

} // namespace sightlane
