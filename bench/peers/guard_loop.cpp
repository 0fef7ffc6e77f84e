#include "peers/guard_loop.hpp"

#include "line_walk.hpp"

namespace bench {

GuardLoop guard_loop(const levels::TileMap& map, float min_cosine, float range) {
    return [walk = plain::LineWalk(map), k = min_cosine * min_cosine,
            reach = range * range](const GuardsAndPlayers& frame, std::uint64_t* __restrict seen) {
        const std::span<const float> x = frame.eye.x(), y = frame.eye.y();
        const std::span<const float> ahead_x = frame.forward.x(), ahead_y = frame.forward.y();
        std::fill_n(seen, x.size(), 0);
        for (std::size_t player = 0; player < frame.player.size(); ++player) {
            const sightlane::Vec2 at = frame.player[player];
            const plain::LineWalk::End end{plain::snapped(at.x), plain::snapped(at.y)};
            const std::size_t itself = frame.players_are_guards ? player : x.size();
            for (std::size_t guard = 0; guard < x.size(); ++guard) {
                const float dx = at.x - x[guard], dy = at.y - y[guard], squared = dx * dx + dy * dy;
                if (squared > reach)
                    continue;
                const float ahead = ahead_x[guard] * dx + ahead_y[guard] * dy;
                if (ahead * std::abs(ahead) > k * squared && guard != itself &&
                    walk.is_clear(walk.plan({plain::snapped(x[guard]), plain::snapped(y[guard])}, end)))
                    seen[guard] |= std::uint64_t{1} << player;
            }
        }
    };
}

void move_meters(std::span<const std::uint64_t> seen, float fill, float drain, float* __restrict meters) {
    for (std::size_t guard = 0; guard < seen.size(); ++guard) {
        const float meter = meters[guard] + (seen[guard] != 0 ? fill : -drain);
        const float floored = meter > 0 ? meter : 0;
        meters[guard] = floored < 1 ? floored : 1;
    }
}

} // namespace bench
