#include "tile_levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace levels {
namespace {

struct Lot {
    int x, y, width, height;
};

void build_hall(TileMap& map, Lot lot, Dice& dice) {
    const auto [x, y, width, height] = lot;
    map.fill(x, y, width, height, true);
    map.fill(x + 1, y + 1, width - 2, height - 2, false);
    const int side = dice.between(0, 1);
    map.fill(x + dice.between(2, width - 4), y + side * (height - 1), 2, 1, false);
    map.fill(x + side * (width - 1), y + dice.between(2, height - 4), 1, 2, false);
}

void build_square(TileMap& map, Lot lot, Dice& dice) {
    for (int y = 2; y + 3 < lot.height; y += 6)
        for (int x = 2; x + 3 < lot.width; x += 6)
            if (const int size = dice.between(-1, 2); size > 0)
                map.fill(lot.x + x, lot.y + y, size, size, true);
}

void build_house(TileMap& map, Lot lot, Dice& dice) {
    map.fill(lot.x, lot.y, lot.width, lot.height, true);
    const int yard_width = dice.between(0, lot.width / 2), yard_height = dice.between(2, lot.height / 2);
    const int corner = dice.between(0, 3);
    map.fill(lot.x + corner % 2 * (lot.width - yard_width), lot.y + corner / 2 * (lot.height - yard_height),
             yard_width, yard_height, false);
}

/// Alleys cut a block into lots from 7 to 20 tiles a side.
void build_block(TileMap& map, Lot lot, Dice& dice) {
    constexpr int least = 7, alley = 3;
    const int longer = std::max(lot.width, lot.height);
    if (longer <= 20) {
        const int use = dice.between(0, 9);
        (use < 4 ? build_house : use < 7 ? build_hall : build_square)(map, lot, dice);
        return;
    }
    const int cut = dice.between(least, longer - least - alley), rest = longer - cut - alley;
    const auto [x, y, width, height] = lot;
    const bool wide = width == longer;
    build_block(map, wide ? Lot{x, y, cut, height} : Lot{x, y, width, cut}, dice);
    build_block(map, wide ? Lot{x + cut + alley, y, rest, height} : Lot{x, y + cut + alley, width, rest},
                dice);
}

struct Stretch {
    int start, length;
};

/// Where the blocks lie along one axis. Streets take the rest.
std::vector<Stretch> blocks_along(std::uint32_t side, Dice dice) {
    std::vector<Stretch> blocks;
    for (int at = 2; at < static_cast<int>(side); at += blocks.back().length + dice.between(5, 9))
        blocks.push_back({at, dice.between(16, 36)});
    return blocks;
}

/// Calls `add(line, from, to)` for each longest run along a grid line over which `side` is the same and not
/// 0.
template <class Side, class Add>
void find_runs(std::int64_t lines, std::int64_t length, Side side, Add add) {
    for (std::int64_t line = 0; line <= lines; ++line)
        for (std::int64_t from = 0, to = 1; from < length; from = to++) {
            const int facing = side(line, from);
            while (to < length && side(line, to) == facing)
                ++to;
            if (facing != 0)
                add(static_cast<float>(line), static_cast<float>(from), static_cast<float>(to));
        }
}

void add_segment(Segments& walls, sl::Vec2 a, sl::Vec2 b) {
    walls.a.push_back(a);
    walls.b.push_back(b);
}

} // namespace

void TileMap::fill(std::int64_t x, std::int64_t y, std::int64_t columns, std::int64_t rows, bool is_wall) {
    const std::int64_t right = std::min<std::int64_t>(x + columns, width);
    const std::int64_t bottom = std::min<std::int64_t>(y + rows, height);
    for (std::int64_t row = std::max<std::int64_t>(y, 0); row < bottom; ++row)
        for (std::int64_t column = std::max<std::int64_t>(x, 0); column < right; ++column)
            solid[static_cast<std::size_t>(row * width + column)] = is_wall ? 1 : 0;
}

std::vector<std::uint8_t> TileMap::obstacles() const {
    std::vector<std::uint8_t> tiles = solid;
    for (std::size_t i = 0; i < water.size(); ++i)
        tiles[i] |= water[i];
    return tiles;
}

OpenTiles::OpenTiles(const TileMap& map) : width_(map.width) {
    const std::vector<std::uint8_t> obstacles = map.obstacles();
    for (std::uint32_t tile = 0; tile < obstacles.size(); ++tile) {
        if (obstacles[tile] != 0)
            continue;
        if (tile == 0 || obstacles[tile - 1] != 0)
            runs_.push_back({count_, tile});
        ++count_;
    }
    if (count_ == 0)
        throw std::runtime_error("the map has no open tile to stand on");
}

sl::Vec2 OpenTiles::random_point(Dice& dice) const {
    const auto rank = static_cast<std::uint32_t>(dice.between(0, static_cast<int>(count_) - 1));
    const Run run = *std::prev(
        std::partition_point(runs_.begin(), runs_.end(), [&](Run each) { return each.open_before <= rank; }));
    const std::uint32_t tile = run.first_tile + rank - run.open_before;
    // The margin is wider than a float's step on the widest map.
    const auto inside = [&](std::uint32_t edge) {
        return static_cast<float>(edge) + (0.01F + 0.98F * dice.fraction());
    };
    return {inside(tile % width_), inside(tile / width_)};
}

TileMap town(std::uint32_t width, std::uint32_t height, std::uint32_t seed) {
    TileMap map(width, height);
    const std::vector<Stretch> columns = blocks_along(width, Dice(seed, 1, 0));
    for (const Stretch row : blocks_along(height, Dice(seed, 0, 1)))
        for (const Stretch column : columns) {
            Dice dice(seed, static_cast<std::uint32_t>(column.start), static_cast<std::uint32_t>(row.start));
            build_block(map, {column.start, row.start, column.length, row.length}, dice);
        }
    return map;
}

Segments outlines(const TileMap& map) {
    Segments walls;
    find_runs(
        map.height, map.width, [&](auto y, auto x) { return map.is_solid(x, y) - map.is_solid(x, y - 1); },
        [&](float y, float from, float to) {
            add_segment(walls, {from, y}, {to, y});
        });
    find_runs(
        map.width, map.height, [&](auto x, auto y) { return map.is_solid(x, y) - map.is_solid(x - 1, y); },
        [&](float x, float from, float to) {
            add_segment(walls, {x, from}, {x, to});
        });
    return walls;
}

LoneTown::LoneTown() : tiles(plain_side, plain_side) {
    const TileMap houses = town(town_side, town_side);
    for (std::uint32_t y = 0; y < town_side; ++y)
        for (std::uint32_t x = 0; x < town_side; ++x)
            tiles.fill(town_corner + x, town_corner + y, 1, 1, houses.is_solid(x, y));
    walls = outlines(tiles);

    constexpr int ends[][4] = {{40, 60, 2000, 1900}, {100, 1950, 1980, 120}, {30, 700, 1500, 2010}};
    for (const auto& [x0, y0, x1, y1] : ends) {
        for (Segments* list : {&long_walls, &walls})
            add_segment(*list, {static_cast<float>(x0), static_cast<float>(y0)},
                        {static_cast<float>(x1), static_cast<float>(y1)});
        const int steps = std::max(std::abs(x1 - x0), std::abs(y1 - y0));
        for (int step = 0; step <= steps; ++step)
            tiles.fill(x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps, 1, 1, true);
    }
}

} // namespace levels
