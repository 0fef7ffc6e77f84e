// The walls that the simulated guards walk among.
#pragma once

#include "tile_levels.hpp"

#include <sightlane/tiles.hpp>

#include <string>

namespace demo {

namespace sl = sightlane;

/// Gives each guard 32 others within 20 m.
inline constexpr float square_metres_per_guard = 39.27F;

/// Tiles with the origin in their middle.
struct Town {
    explicit Town(levels::TileMap tiles, float tile_metres = 1);

    [[nodiscard]] sl::Vec2 in_metres(sl::Vec2 in_tiles) const;

    /// The centre of the open tile that is nearest to the origin.
    [[nodiscard]] sl::Vec2 middle() const;

    levels::TileMap map;
    levels::OpenTiles open;
    sl::GroundGrid grid;
    sl::TileOccluder walls;     ///< What stops sight.
    sl::TileOccluder obstacles; ///< What stops feet: the walls and the water.
};

/// A square that grows with the number of guards, so that their density is always the same.
[[nodiscard]] Town generated_town(std::size_t guards, std::uint32_t seed);

/// A Moving AI map, at a metre a tile and with its first row at the top.
[[nodiscard]] Town read_town(const std::string& path);

} // namespace demo
