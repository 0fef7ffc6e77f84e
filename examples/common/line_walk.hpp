// The fastest scalar walk over tiles that we know. It visits only the grid lines across a ray's longer axis,
// in tables that say whether the tile on either side is solid, so a step is one addition, one shift and one
// load.
#pragma once

#include "tile_levels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>

namespace plain {

/// In 256ths of a tile and strictly inside its tile, as `TileOccluder` places a ray's end. It must not be
/// negative.
inline int snapped(float coordinate) {
    const int tile = static_cast<int>(coordinate) << 8;
    return std::clamp(static_cast<int>(std::rint(coordinate * 256)), tile + 1, tile + 255);
}

class LineWalk {
public:
    struct End {
        int x, y; ///< Each is `snapped`, and the tile is open and on the map.
    };

    explicit LineWalk(const levels::TileMap& map)
        : stride_(static_cast<int>(std::max(map.width, map.height) | 64)),
          beside_wall_(static_cast<std::size_t>(2 * stride_ * stride_)) {
        for (std::int64_t line = 0; line < stride_; ++line)
            for (std::int64_t at = 0; at < stride_; ++at) {
                beside_wall_[static_cast<std::size_t>(at * stride_ + line)] =
                    map.is_solid(line - 1, at) || map.is_solid(line, at);
                beside_wall_[static_cast<std::size_t>((stride_ + at) * stride_ + line)] =
                    map.is_solid(at, line - 1) || map.is_solid(at, line);
            }
    }

    /// The row and the slope are in 2^-32 of a tile.
    struct Route {
        std::int64_t row, slope;
        std::int64_t line, last_line;
    };

    /// Plan many rays before walking any: the branch that ends a walk is often mispredicted, and the next
    /// walk should not then wait for a division.
    [[nodiscard]] Route plan(End a, End b) const {
        // u is the longer axis. The masks keep the compiler from branching on a ray's direction.
        const int steep = -(std::abs(b.y - a.y) > std::abs(b.x - a.x));
        const int swap_a = (a.x ^ a.y) & steep, swap_b = (b.x ^ b.y) & steep;
        const int au = a.x ^ swap_a, av = a.y ^ swap_a, bu = b.x ^ swap_b, bv = b.y ^ swap_b;
        const int backwards = (bu - au) >> 31;
        const int u = au ^ ((au ^ bu) & backwards), v = av ^ ((av ^ bv) & backwards);
        const double slope = static_cast<double>(bv - av) / ((bu - au) | -(bu == au));
        const int table = stride_ * stride_ & steep;
        return {fixed((v + slope * (256 - (u & 255))) / 256), fixed(slope), table + (u >> 8),
                table + ((au ^ bu ^ u) >> 8)};
    }

    [[nodiscard]] bool is_clear(Route route) const {
        const std::uint8_t* last = beside_wall_.data() + route.last_line;
        for (const std::uint8_t* line = beside_wall_.data() + route.line; line++ != last;
             route.row += route.slope)
            if (line[(route.row >> 32) * stride_] != 0)
                return false;
        return true;
    }

private:
    /// In 2^-32. Unlike a cast, the addition has a vector form on every CPU.
    static std::int64_t fixed(double value) {
        constexpr double shift = 0x1.8p20;
        return std::bit_cast<std::int64_t>(value + shift) - std::bit_cast<std::int64_t>(shift);
    }

    int stride_; ///< Never a multiple of 128, at which the rows would share few cache sets.
    std::vector<std::uint8_t> beside_wall_;
};

} // namespace plain
