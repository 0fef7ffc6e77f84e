#include "line_walk.hpp"
#include "peers/wall_peers.hpp"

namespace bench {
namespace {

using plain::LineWalk;
using plain::snapped;

using End = LineWalk::End;

/// Amanatides and Woo's walk in integers, planned in advance for the same reason as a `LineWalk`.
class TileWalk {
public:
    struct Route {
        int tile, steps;
        int lead; ///< Negative when the next grid line is one of x.
        int step_in_y, step_either, change_in_y, change_either; ///< `either` is x's value XOR y's.
        int padding = 0; ///< The compiler plans with vectors only if the size is a power of two.
    };

    explicit TileWalk(const levels::TileMap& map) : width_(static_cast<int>(map.width)), solid_(map.solid) {}

    [[nodiscard]] Route plan(End a, End b) const {
        const int left = (b.x - a.x) >> 31, up = (b.y - a.y) >> 31;
        const int dx = std::abs(b.x - a.x), dy = std::abs(b.y - a.y), step_in_y = (width_ ^ up) - up;
        return {(a.y >> 8) * width_ + (a.x >> 8),
                std::abs((b.x >> 8) - (a.x >> 8)) + std::abs((b.y >> 8) - (a.y >> 8)),
                (((a.x ^ ~left) - ~left) & 255) * dy - (((a.y ^ ~up) - ~up) & 255) * dx,
                step_in_y,
                step_in_y ^ (left | 1),
                -256 * dx,
                -256 * dx ^ 256 * dy};
    }

    [[nodiscard]] bool is_clear(Route route) const {
        while (--route.steps > 0) {
            const int in_x = route.lead >> 31;
            route.tile += route.step_in_y ^ (route.step_either & in_x);
            route.lead += route.change_in_y ^ (route.change_either & in_x);
            if (solid_[static_cast<unsigned>(route.tile)] != 0)
                return false;
        }
        return true;
    }

private:
    int width_;
    std::vector<std::uint8_t> solid_;
};

template <class Walk>
CastRays in_blocks(const levels::TileMap& map) {
    return [walk = Walk(map)](const WallRays& rays, std::uint8_t* __restrict clear) {
        constexpr std::size_t block = 256;
        typename Walk::Route routes[block];
        for (std::size_t first = 0; first < rays.size(); first += block) {
            const auto [from, to, owners] = rays.block(first, block);
            for (std::size_t i = 0; i < from.size(); ++i)
                routes[i] =
                    walk.plan({snapped(from[i].x), snapped(from[i].z)}, {snapped(to[i].x), snapped(to[i].z)});
            for (std::size_t i = 0; i < from.size(); ++i)
                clear[first + i] = walk.is_clear(routes[i]);
        }
    };
}

} // namespace

CastRays tile_walk(const levels::TileMap& map) { return in_blocks<TileWalk>(map); }
CastRays line_walk(const levels::TileMap& map) { return in_blocks<LineWalk>(map); }

} // namespace bench
