// Fog of war as a game would write it: Björn Bergström's recursive shadow casting, straight into one byte a
// tile. It lights a tile of which any part is seen, so it lights a little more than `TileFog` does.
#pragma once

#include "tile_levels.hpp"

#include <algorithm>
#include <cmath>

namespace plain {

class ShadowCaster {
public:
    /// The map gets a solid rim, so that no step needs a test of bounds.
    ShadowCaster(const levels::TileMap& map, int radius)
        : stride_(static_cast<int>(map.width) + 2), radius_(radius),
          solid_(std::size_t{map.width + 2} * (map.height + 2), 1), lit_(solid_.size()) {
        for (std::uint32_t y = 0; y < map.height; ++y)
            std::copy_n(&map.solid[std::size_t{y} * map.width], map.width, &solid_[index(0, y)]);
        for (int depth = 0; depth <= radius; ++depth)
            widest_.push_back(std::min(depth, static_cast<int>(std::sqrt(radius * radius - depth * depth))));
    }

    void clear() { std::ranges::fill(lit_, 0); }
    [[nodiscard]] bool is_lit(std::size_t x, std::size_t y) const { return lit_[index(x, y)] != 0; }

    /// From a tile of the map, all round.
    void light(std::size_t x, std::size_t y) {
        const std::size_t eye = index(x, y);
        lit_[eye] = 1;
        for (const int down : {-stride_, stride_})
            for (const int across : {-1, 1}) {
                cast({&solid_[eye], &lit_[eye], down, across}, 1, 0, 1);
                cast({&solid_[eye], &lit_[eye], across, down}, 1, 0, 1);
            }
    }

private:
    struct Octant {
        const std::uint8_t* solid;
        std::uint8_t* lit;
        int ahead, aside;
    };

    [[nodiscard]] std::size_t index(std::size_t x, std::size_t y) const {
        return (y + 1) * static_cast<std::size_t>(stride_) + x + 1;
    }

    /// For a number that is not negative; `std::lround` would be a call.
    static int rounded(float x) { return static_cast<int>(x + 0.5F); } // NOLINT(bugprone-incorrect-roundings)

    /// Lights the rows from `depth` on, between two slopes.
    void cast(const Octant octant, int depth, float low, float high) const {
        for (; depth <= radius_ && low < high; ++depth) {
            const auto row = static_cast<float>(depth);
            const int last = std::min(rounded(row * high), widest_[static_cast<std::size_t>(depth)]);
            bool open = false;
            for (int side = rounded(row * low); side <= last; ++side) {
                const int tile = depth * octant.ahead + side * octant.aside;
                octant.lit[tile] = 1;
                if (octant.solid[tile] == 0) {
                    open = true;
                    continue;
                }
                const auto column = static_cast<float>(side);
                if (open)
                    cast(octant, depth + 1, low, (column - 0.5F) / (row + 0.5F));
                low = (column + 0.5F) / (row - 0.5F);
                open = false;
            }
            if (!open)
                return;
        }
    }

    int stride_, radius_;
    std::vector<std::uint8_t> solid_, lit_;
    std::vector<int> widest_; ///< The last tile of each row that is within the octant and the radius.
};

} // namespace plain
