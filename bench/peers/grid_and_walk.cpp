// A whole frame among tile walls, as a user would write it: the method of grid.cpp, with a walk for each
// target in the cone. The walks run in the order of the cells, so they stay on a part of the map that is in
// the cache.
#include "line_walk.hpp"
#include "peers/wall_peers.hpp"

#include <bit>
#include <numeric>

namespace bench {
namespace {

using plain::LineWalk;
using plain::snapped;

class GridAndWalk {
public:
    explicit GridAndWalk(const levels::TileMap& map)
        : walk_(map), side_(static_cast<float>(std::max(map.width, map.height))) {}

    void operator()(const Crowd<2>& crowd, PairLists& pairs) {
        sort(crowd);
        pairs.of_observer.resize(agents_.size());
        std::uint32_t used = 0;
        for (std::uint32_t slot = 0; slot < agents_.size(); ++slot) {
            const std::span<std::uint64_t> keys = in_cone(crowd.cone, slot);
            std::uint32_t* out = pairs.room(used, keys.size());
            const std::uint32_t count =
                crowd.nearest == 0 ? keep_clear(slot, keys, out) : keep_nearest(slot, keys, out);
            pairs.of_observer[agents_[slot].id] = {used, count};
            used += count;
        }
    }

private:
    struct Agent {
        Point<2> forward;
        LineWalk::End end;
        std::uint32_t id, cell;
    };

    // The map gives the bounds. Cells are a little wider than the range, and have an empty border.
    void sort(const Crowd<2>& crowd) {
        const float scale = 0.999F / std::sqrt(crowd.cone.range);
        const auto line = [=](float at) {
            return static_cast<std::uint32_t>(static_cast<int>(at * scale) + 1);
        };
        const std::uint32_t width = width_ = line(side_) + 2;
        const auto cell_of = [=](const Point<2>& point) { return line(point[1]) * width + line(point[0]); };
        starts_.assign(std::size_t{width} * width + 1, 0);
        for (const Point<2>& point : crowd.position)
            ++starts_[cell_of(point)];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());

        agents_.resize(crowd.position.size());
        points_.resize(agents_.size());
        keys_.resize(agents_.size());
        routes_.resize(agents_.size());
        for (std::uint32_t id = 0; id < agents_.size(); ++id) {
            const Point<2> point = crowd.position[id];
            const std::uint32_t cell = cell_of(point), slot = --starts_[cell];
            points_[slot] = point;
            agents_[slot] = {crowd.forward[id], {snapped(point[0]), snapped(point[1])}, id, cell};
        }
    }

    /// Each key is a squared distance, then a slot.
    std::span<std::uint64_t> in_cone(SquaredCone cone, std::uint32_t slot) {
        const Point<2> eye = points_[slot], forward = agents_[slot].forward;
        std::uint64_t* __restrict keys = keys_.data();
        std::size_t count = 0;
        const std::uint32_t cell = agents_[slot].cell;
        for (const std::uint32_t middle : {cell - width_, cell, cell + width_})
            for (std::uint32_t other = starts_[middle - 1], end = starts_[middle + 2]; other < end; ++other) {
                float square;
                const bool seen = cone.sees(eye, forward, points_[other], square);
                keys[count] = std::uint64_t{std::bit_cast<std::uint32_t>(square)} << 32 | other;
                count += seen & (other != slot);
            }
        return {keys, count};
    }

    [[nodiscard]] const Agent& agent_of(std::uint64_t key) const {
        return agents_[static_cast<std::uint32_t>(key)];
    }

    std::uint32_t keep_clear(std::uint32_t slot, std::span<std::uint64_t> keys, std::uint32_t* out) {
        for (std::size_t i = 0; i < keys.size(); ++i)
            routes_[i] = walk_.plan(agents_[slot].end, agent_of(keys[i]).end);
        std::uint32_t kept = 0;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            out[kept] = agent_of(keys[i]).id;
            kept += walk_.is_clear(routes_[i]);
        }
        return kept;
    }

    std::uint32_t keep_nearest(std::uint32_t slot, std::span<std::uint64_t> keys, std::uint32_t* out) const {
        std::uint64_t untried_from = 0;
        for (std::size_t tries = keys.size(); tries > 0; --tries) {
            // A key that has been tried wraps round to a large one, so the search has no branch.
            std::uint64_t least = ~std::uint64_t{0};
            for (const std::uint64_t key : keys)
                least = std::min(least, key - untried_from);
            const Agent& target = agent_of(untried_from + least);
            *out = target.id;
            if (walk_.is_clear(walk_.plan(agents_[slot].end, target.end)))
                return 1;
            untried_from += least + 1;
        }
        return 0;
    }

    LineWalk walk_;
    float side_;
    std::uint32_t width_ = 0;
    std::vector<std::uint32_t> starts_;
    std::vector<Point<2>> points_;
    std::vector<Agent> agents_;
    std::vector<std::uint64_t> keys_;
    std::vector<LineWalk::Route> routes_;
};

} // namespace

FindPairs<2> grid_and_walk(const levels::TileMap& map) { return GridAndWalk(map); }

} // namespace bench
