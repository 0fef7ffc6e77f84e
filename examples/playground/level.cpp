#include "level.hpp"

#include "level_files.hpp"

#include <stdexcept>
#include <string>

namespace playground {
namespace {

/// The page draws the level as one image, with a pixel a tile, and phones refuse much larger ones.
constexpr std::uint32_t max_map_side = 2048;

bool is_solid(Tile tile) { return tile == Tile::wall || tile == Tile::shut_door; }

} // namespace

Level::Level(const levels::TileMap& map)
    : width_(static_cast<int>(map.width) + 2), height_(static_cast<int>(map.height) + 2), open_(map),
      tiles_(index(0, height_), Tile::wall) {
    check(walls_.set({.width = map.width + 2, .height = map.height + 2},
                     std::vector<std::uint8_t>(tiles_.size(), 1)));
    for (int y = 1; y < height_ - 1; ++y)
        for (int x = 1; x < width_ - 1; ++x)
            if (!map.is_solid(x - 1, y - 1))
                set(x, y, Tile::open);
}

Level Level::town(std::uint32_t side) {
    Level level(levels::town(side, side));
    level.hang_doors(1, 0);
    level.hang_doors(0, 1);
    return level;
}

Level Level::from_file(std::string_view bytes) {
    const levels::TileMap map = levels::parse_map(bytes);
    if (map.width > max_map_side || map.height > max_map_side)
        throw std::runtime_error("the map is " + std::to_string(map.width) + " by " +
                                 std::to_string(map.height) + " tiles, and the playground takes at most " +
                                 std::to_string(max_map_side) + " a side");
    return Level(map);
}

/// A doorway is a gap of two tiles in a wall, with room on both sides.
void Level::hang_doors(int along_x, int along_y) {
    for (int y = 2; y < height_ - 3; ++y)
        for (int x = 2; x < width_ - 3; ++x) {
            const auto tile = [&](int along, int across) {
                return at(x + along * along_x + across * along_y, y + along * along_y + across * along_x);
            };
            bool doorway = tile(-1, 0) == Tile::wall && tile(2, 0) == Tile::wall;
            for (int across = -1; doorway && across <= 1; ++across)
                doorway = tile(0, across) == Tile::open && tile(1, across) == Tile::open;
            if (doorway) {
                set(x, y, Tile::shut_door);
                set(x + along_x, y + along_y, Tile::shut_door);
            }
        }
}

bool Level::inside(int x, int y) const { return x > 0 && y > 0 && x < width_ - 1 && y < height_ - 1; }

Tile Level::at(int x, int y) const { return inside(x, y) ? tiles_[index(x, y)] : Tile::wall; }

bool Level::is_free(sl::Vec2 point) const {
    return point.x > 0 && point.y > 0 && point.x < static_cast<float>(width_) &&
           point.y < static_cast<float>(height_) &&
           !is_solid(at(static_cast<int>(point.x), static_cast<int>(point.y)));
}

void Level::set(int x, int y, Tile tile) {
    if (!inside(x, y))
        return;
    tiles_[index(x, y)] = tile;
    check(walls_.set_tile(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), is_solid(tile)));
}

void Level::swing_door(int x, int y) {
    const Tile before = at(x, y);
    if (before != Tile::shut_door && before != Tile::open_door)
        return;
    for (std::vector<std::pair<int, int>> left{{x, y}}; !left.empty();) {
        const auto [column, row] = left.back();
        left.pop_back();
        if (at(column, row) != before)
            continue;
        set(column, row, before == Tile::shut_door ? Tile::open_door : Tile::shut_door);
        left.insert(left.end(), {{column - 1, row}, {column + 1, row}, {column, row - 1}, {column, row + 1}});
    }
}

sl::Vec2 Level::middle() const {
    sl::Vec2 best;
    int least = width_ * width_ + height_ * height_;
    for (int y = 0; y < height_; ++y)
        for (int x = 0; x < width_; ++x) {
            const int dx = x - width_ / 2, dy = y - height_ / 2;
            if (dx * dx + dy * dy < least && !is_solid(at(x, y))) {
                least = dx * dx + dy * dy;
                best = {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            }
        }
    return best;
}

sl::Vec2 Level::random_point(levels::Dice& dice) const {
    const sl::Vec2 on_map = open_.random_point(dice);
    return {on_map.x + 1, on_map.y + 1};
}

} // namespace playground
