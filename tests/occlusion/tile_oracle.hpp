// The tile rule by brute force: each solid tile against the ray, in integers.
#pragma once

#include "occlusion/grid_cases.hpp"

#include <algorithm>

namespace grid_cases {

using Tiles = Level<std::uint8_t>;

struct SnappedEnd {
    std::int64_t tile, step;
};

inline SnappedEnd snap(float place) {
    const auto tile = static_cast<std::int64_t>(std::floor(double{place}));
    const auto step = static_cast<std::int64_t>(std::nearbyint(double{place} * 256));
    return {tile, std::clamp(step, tile * 256 + 1, tile * 256 + 255)};
}

/// For places within 2^20 tiles. Each tile is first grown on every side by `margin` 256ths.
inline bool touches_solid(const Tiles& level, sl::Vec2 from, sl::Vec2 to, std::int64_t margin = 0) {
    const SnappedEnd ax = snap(from.x), ay = snap(from.y), bx = snap(to.x), by = snap(to.y);
    const auto each_tile = [&](SnappedEnd a, SnappedEnd b, std::int64_t size, auto test) {
        const std::int64_t last = std::min(std::max(a.tile, b.tile) + 1, size - 1);
        for (auto tile = std::max<std::int64_t>(std::min(a.tile, b.tile) - 1, 0); tile <= last; ++tile)
            if (tile * 256 - margin <= std::max(a.step, b.step) &&
                tile * 256 + 256 + margin >= std::min(a.step, b.step) && test(tile))
                return true;
        return false;
    };
    return each_tile(ay, by, level.grid.height, [&](std::int64_t y) {
        return each_tile(ax, bx, level.grid.width, [&](std::int64_t x) {
            if (level.at(x, y) == 0 || (x == ax.tile && y == ay.tile) || (x == bx.tile && y == by.tile))
                return false;
            int left = 0, right = 0;
            for (const std::int64_t corner_x : {x * 256 - margin, x * 256 + 256 + margin})
                for (const std::int64_t corner_y : {y * 256 - margin, y * 256 + 256 + margin}) {
                    const std::int64_t side = (bx.step - ax.step) * (corner_y - ay.step) -
                                              (by.step - ay.step) * (corner_x - ax.step);
                    left += side > 0 ? 1 : 0;
                    right += side < 0 ? 1 : 0;
                }
            return left < 4 && right < 4;
        });
    });
}

inline bool tiles_block(const Tiles& level, const Ray<2>& ray) {
    return touches_solid(level, place_of(level.grid, ray.from.x, ray.from.y),
                         place_of(level.grid, ray.to.x, ray.to.y));
}

} // namespace grid_cases
