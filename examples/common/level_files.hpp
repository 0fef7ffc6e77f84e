// Readers of levels. Each throws `std::runtime_error` with the cause, and for text the line.
#pragma once

#include "mesh_levels.hpp"

#include <string>

namespace levels {

/// A Moving AI map: the lines `type octile`, `height N`, `width N` and `map`, then a character a tile, in
/// either case. `.`, `G`, `S` and `E` are open, `W` is water, and `@`, `O` and `T` are solid. The file's
/// first row is row 0. Blank lines are skipped, and a side is at most 16,384 tiles.
[[nodiscard]] TileMap parse_map(std::string_view bytes);

/// A PGM image, as text or with 8 or 16 bits a sample. Each sample is a height.
[[nodiscard]] HeightMap parse_pgm(std::string_view bytes);

/// The faces in an OBJ or a glTF, turned to y up and scaled to metres.
/// Materials, points and lines are left out. It is in the target sightlane_example_mesh_file.
[[nodiscard]] Mesh read_mesh(const std::string& path, bool z_up = false, float metres_per_unit = 1);

} // namespace levels
