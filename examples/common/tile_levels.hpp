// Flat levels for the examples and the benchmark. The same arguments give the same bytes on every platform.
#pragma once

#include "dice.hpp"

#include <sightlane/buffers.hpp>

#include <cstdint>
#include <vector>

namespace levels {

namespace sl = sightlane;

/// A byte a tile, row by row, as `TileOccluder::set` takes them. A tile is one unit wide.
struct TileMap {
    TileMap() = default;
    TileMap(std::uint32_t columns, std::uint32_t rows)
        : width(columns), height(rows), solid(std::size_t{columns} * rows) {}

    /// Everything off the map is open.
    [[nodiscard]] bool is_solid(std::int64_t x, std::int64_t y) const { return is_set(solid, x, y); }

    /// Water lets sight through, but nobody stands on it.
    [[nodiscard]] bool is_water(std::int64_t x, std::int64_t y) const { return is_set(water, x, y); }

    [[nodiscard]] bool is_obstacle(std::int64_t x, std::int64_t y) const {
        return is_solid(x, y) || is_water(x, y);
    }

    /// As `solid`, with the water too.
    [[nodiscard]] std::vector<std::uint8_t> obstacles() const;

    /// Sets a rectangle of tiles, leaving out any part that is off the map.
    void fill(std::int64_t x, std::int64_t y, std::int64_t columns, std::int64_t rows, bool is_wall);

    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> solid;
    std::vector<std::uint8_t> water; ///< Empty in a generated map.

private:
    [[nodiscard]] bool is_set(const std::vector<std::uint8_t>& tiles, std::int64_t x, std::int64_t y) const {
        return x >= 0 && y >= 0 && x < width && y < height && !tiles.empty() &&
               tiles[static_cast<std::size_t>(y * width + x)] != 0;
    }
};

/// The tiles that are neither solid nor water, for placing agents. It takes no longer where they are few.
class OpenTiles {
public:
    /// Throws `std::runtime_error` if there are none.
    explicit OpenTiles(const TileMap& map);

    [[nodiscard]] std::uint32_t count() const { return count_; }

    /// A point strictly inside an open tile, each being as likely as any other.
    [[nodiscard]] sl::Vec2 random_point(Dice& dice) const;

private:
    struct Run {
        std::uint32_t open_before, first_tile;
    };

    std::uint32_t width_, count_ = 0;
    std::vector<Run> runs_;
};

/// Wall `i` runs from `a[i]` to `b[i]`, as `SegmentOccluder::set` takes them.
struct Segments {
    sl::Vec2Buffer a, b;
};

/// Streets between blocks of solid houses, halls with doorways, and squares with pillars. No open tile is
/// walled in, and a larger town extends a smaller one.
[[nodiscard]] TileMap town(std::uint32_t width, std::uint32_t height, std::uint32_t seed = 1);

/// The edges between solid and open tiles, with each straight run as one segment.
[[nodiscard]] Segments outlines(const TileMap& map);

/// A level that suits no one cell size: a town in an empty plain, which a few long diagonal walls cross.
struct LoneTown {
    static constexpr std::uint32_t plain_side = 2048, town_side = 192, town_corner = 256;

    LoneTown();

    Segments long_walls;
    Segments walls; ///< The town's outlines, and `long_walls`.
    TileMap tiles;  ///< The town, and `long_walls` as stairs of tiles.
};

} // namespace levels
