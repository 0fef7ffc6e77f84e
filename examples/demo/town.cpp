#include "town.hpp"

#include "crowd.hpp"
#include "level_files.hpp"
#include "text_file.hpp"

#include <algorithm>
#include <cmath>

namespace demo {

Town::Town(levels::TileMap tiles, float tile_metres)
    : map(std::move(tiles)),
      open(map), grid{.width = map.width, .height = map.height, .cell_size = tile_metres} {
    const std::uint32_t middle_x = map.width / 2, middle_y = map.height / 2;
    grid.origin = {-tile_metres * static_cast<float>(middle_x), -tile_metres * static_cast<float>(middle_y)};
    check(walls.set(grid, map.solid));
    check(obstacles.set(grid, map.obstacles()));
}

sl::Vec2 Town::in_metres(sl::Vec2 in_tiles) const {
    return {grid.origin.x + in_tiles.x * grid.cell_size, grid.origin.y + in_tiles.y * grid.cell_size};
}

sl::Vec2 Town::middle() const {
    sl::Vec2 best{sl::unlimited, 0};
    for (std::uint32_t y = 0; y < map.height; ++y)
        for (std::uint32_t x = 0; x < map.width; ++x) {
            const sl::Vec2 at = in_metres({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
            if (at.x * at.x + at.y * at.y < best.x * best.x + best.y * best.y && !map.is_obstacle(x, y))
                best = at;
        }
    return best;
}

Town generated_town(std::size_t guards, std::uint32_t seed) {
    // Millions of guards get larger tiles, which keeps the map within 64 MB.
    constexpr float most_tiles = 8192;
    const float metres = std::sqrt(static_cast<float>(guards) * square_metres_per_guard);
    const float tile_metres = std::ceil(metres / most_tiles);
    const auto side = static_cast<std::uint32_t>(std::ceil(metres / tile_metres));
    return Town(levels::town(side, side, seed), tile_metres);
}

Town read_town(const std::string& path) {
    return text_file::parse_file(path, [](std::string_view bytes) {
        levels::TileMap map = levels::parse_map(bytes);
        for (std::uint8_t* tiles : {map.solid.data(), map.water.data()}) {
            const auto row = [&](std::uint32_t y) { return tiles + std::size_t{y} * map.width; };
            for (std::uint32_t y = 0; y < map.height / 2; ++y)
                std::swap_ranges(row(y), row(y + 1), row(map.height - 1 - y));
        }
        return Town(std::move(map));
    });
}

} // namespace demo
