// Readers of levels. Each throws `std::runtime_error` with the cause, and for text the line.
#pragma once

#include "mesh_levels.hpp"

#include <string_view>

namespace levels {

/// The most tiles or heights along a side of a file's level.
inline constexpr std::uint32_t max_side = 16'384;

/// A Moving AI map: the lines `type octile`, `height N`, `width N` and `map`, then a character a tile. `.`,
/// `G` and `S` are open; `@`, `O`, `T` and `W` are solid. The file's first row is row 0.
[[nodiscard]] TileMap parse_map(std::string_view bytes);

/// A binary PGM of 8 or 16 bits, with each sample as a height.
[[nodiscard]] HeightMap parse_pgm(std::string_view bytes);

/// The faces of a Wavefront OBJ, as triangles. It is in the target sightlane_example_obj.
[[nodiscard]] Mesh parse_obj(std::string_view bytes);

} // namespace levels
