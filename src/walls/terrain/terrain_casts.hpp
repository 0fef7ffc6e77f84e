// Where rays hit a height map.
#pragma once

#include "kernels/walls/terrain/terrain_table.hpp"
#include "src/walls/cast/built_in.hpp"

namespace sightlane::walls {

/// `BuiltIn::cast` for `terrain`, whose map has at least one cell.
void cast_at_terrain(const BuiltIn& terrain, const GroundGrid& grid, const kernels::TerrainMap& map,
                     const kernels::Fans& rays, kernels::Hits& hits) noexcept;

} // namespace sightlane::walls
