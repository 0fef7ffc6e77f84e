// Other ways to find the tiles that many viewers see all round.
#pragma once

#include "tile_levels.hpp"

#include <functional>

namespace bench {

struct FogPeer {
    /// Replaces the result. Each eye is on the map.
    std::function<void(sightlane::Vec2View eyes)> update;
    std::function<bool(std::size_t x, std::size_t y)> is_lit;
};

FogPeer shadow_casting(const levels::TileMap& map, int radius);

/// Whichever of libtcod's three kinds of shadow casting is fastest on `sample`.
FogPeer libtcod_fog(const levels::TileMap& map, int radius, sightlane::Vec2View sample);

} // namespace bench
