// The tile rule by brute force: each solid tile against the ray, in integers.
#pragma once

#include "walls/grid_cases.hpp"

#include <algorithm>

namespace grid_cases {

using Tiles = Level<std::uint8_t>;

struct TileAt {
    std::int64_t x, y;

    bool operator==(const TileAt&) const = default;
};

inline bool is_on(const sl::GroundGrid& grid, TileAt tile) {
    return tile.x >= 0 && tile.x < grid.width && tile.y >= 0 && tile.y < grid.height;
}

inline bool is_solid(const Tiles& level, TileAt tile) {
    return is_on(level.grid, tile) && level.at(tile.x, tile.y) != 0;
}

/// The tile that a place within 2^20 tiles belongs to. It may be off the grid.
inline TileAt tile_of(const Tiles& level, sl::Vec2 place) {
    const TileAt own{static_cast<std::int64_t>(std::floor(double{place.x})),
                     static_cast<std::int64_t>(std::floor(double{place.y}))};
    if (!is_solid(level, own))
        return own;
    const auto is_near = [](double at, std::int64_t tile) {
        return at >= static_cast<double>(tile) - 1.0 / 512 && at <= static_cast<double>(tile + 1) + 1.0 / 512;
    };
    constexpr TileAt ways[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};
    std::vector<TileAt> open;
    for (const TileAt way : ways)
        if (const TileAt tile{own.x + way.x, own.y + way.y};
            is_near(place.x, tile.x) && is_near(place.y, tile.y) && !is_solid(level, tile))
            open.push_back(tile);
    const bool diagonal_gap = open.size() == 2 && open[0].x != open[1].x && open[0].y != open[1].y;
    if (open.empty() || diagonal_gap)
        return own;
    return open.size() == 3 && !is_on(level.grid, open[0]) ? open[1] : open[0];
}

/// `solid_at`, for a place within 2^20 tiles.
inline bool stands_in_solid(const Tiles& level, sl::Vec2 place) {
    return is_solid(level, tile_of(level, place));
}

struct SnappedEnd {
    std::int64_t tile, step;
};

inline SnappedEnd snap(float place, std::int64_t tile) {
    const auto step = static_cast<std::int64_t>(std::nearbyint(double{place} * 256));
    return {tile, std::clamp(step, tile * 256 + 1, tile * 256 + 255)};
}

/// Whether the ray between two places within 2^20 tiles enters a solid tile for which `counts(tile)` holds.
/// Each tile is first grown on every side by `margin` 256ths, and its outline is not part of it.
template <class Counts>
bool enters_solid(const Tiles& level, sl::Vec2 from, sl::Vec2 to, std::int64_t margin, Counts counts) {
    const TileAt start = tile_of(level, from), end = tile_of(level, to);
    const SnappedEnd ax = snap(from.x, start.x), ay = snap(from.y, start.y);
    const SnappedEnd bx = snap(to.x, end.x), by = snap(to.y, end.y);
    const auto each_tile = [&](SnappedEnd a, SnappedEnd b, std::int64_t size, auto test) {
        const std::int64_t last = std::min(std::max(a.tile, b.tile) + 1, size - 1);
        for (auto tile = std::max<std::int64_t>(std::min(a.tile, b.tile) - 1, 0); tile <= last; ++tile)
            if (tile * 256 - margin < std::max(a.step, b.step) &&
                tile * 256 + 256 + margin > std::min(a.step, b.step) && test(tile))
                return true;
        return false;
    };
    return each_tile(ay, by, level.grid.height, [&](std::int64_t y) {
        return each_tile(ax, bx, level.grid.width, [&](std::int64_t x) {
            if (level.at(x, y) == 0 || TileAt{x, y} == start || TileAt{x, y} == end || !counts(TileAt{x, y}))
                return false;
            bool left = false, right = false;
            for (const std::int64_t corner_x : {x * 256 - margin, x * 256 + 256 + margin})
                for (const std::int64_t corner_y : {y * 256 - margin, y * 256 + 256 + margin}) {
                    const std::int64_t side = (bx.step - ax.step) * (corner_y - ay.step) -
                                              (by.step - ay.step) * (corner_x - ax.step);
                    left = left || side > 0;
                    right = right || side < 0;
                }
            return left && right;
        });
    });
}

/// The tile rule for two places, with each tile grown by `extra` 256ths more than the rule says.
inline bool touches_solid(const Tiles& level, sl::Vec2 from, sl::Vec2 to, std::int64_t extra = 0) {
    return enters_solid(level, from, to, 1 + extra, [](TileAt /*tile*/) { return true; });
}

inline bool tiles_block(const Tiles& level, const Ray<2>& ray) {
    return touches_solid(level, place_of(level.grid, ray.from.x, ray.from.y),
                         place_of(level.grid, ray.to.x, ray.to.y));
}

} // namespace grid_cases
