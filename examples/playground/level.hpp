// The walls and doors, which may change while the guards walk.
#pragma once

#include "check.hpp"
#include "tile_levels.hpp"

#include <sightlane/tiles.hpp>

#include <string_view>

namespace playground {

namespace sl = sightlane;

/// page/simulation.js has the same numbers.
enum class Tile : std::uint8_t { open, wall, shut_door, open_door };

/// A map inside a fence that cannot be erased, so that nobody walks off it. A tile is a metre wide.
class Level {
public:
    /// Throws `std::runtime_error` if the map has no open tile.
    explicit Level(const levels::TileMap& map);

    /// A generated town, with a shut door in every doorway.
    [[nodiscard]] static Level town(std::uint32_t side);
    /// A Moving AI map. Throws `std::runtime_error` with the cause.
    [[nodiscard]] static Level from_file(std::string_view bytes);

    /// The fence and all beyond it are walls.
    [[nodiscard]] Tile at(int x, int y) const;
    [[nodiscard]] bool is_free(sl::Vec2 point) const;
    /// Does nothing on the fence or beyond it.
    void set(int x, int y, Tile tile);
    /// Opens or shuts a door, and every door that is joined to it.
    void swing_door(int x, int y);

    /// The centre of the free tile that is nearest to the middle.
    [[nodiscard]] sl::Vec2 middle() const;
    /// A point that was free when the level was made.
    [[nodiscard]] sl::Vec2 random_point(levels::Dice& dice) const;
    [[nodiscard]] std::uint32_t open_tiles() const { return open_.count(); }

    [[nodiscard]] int width() const { return width_; }
    [[nodiscard]] int height() const { return height_; }
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    [[nodiscard]] const sl::TileOccluder& walls() const { return walls_; }

private:
    [[nodiscard]] bool inside(int x, int y) const;
    [[nodiscard]] std::size_t index(int x, int y) const {
        return static_cast<std::size_t>(std::int64_t{y} * width_ + x);
    }
    void hang_doors(int along_x, int along_y);

    int width_, height_;
    levels::OpenTiles open_;
    std::vector<Tile> tiles_;
    sl::TileOccluder walls_;
};

} // namespace playground
