// Where rays hit tiles. The lanes find which are blocked, and only those are walked, a column at a time.
#include "kernels/walls/tiles/tile_ends.hpp"
#include "src/walls/ground_grid.hpp"
#include "src/walls/ground_line.hpp"
#include "src/walls/tiles/tiles.hpp"

#include <sightlane/mask.hpp>

#include <algorithm>

namespace sightlane::walls {
namespace {

using kernels::Extent;
using kernels::greater;
using kernels::lesser;

struct TileHit {
    double share = 2; ///< Above 1 for none.
    int tile[2] = {};
    int axis = 0; ///< The one that the face is square to.
    int side = 0; ///< The face's normal along that axis.
};

/// Finds the first solid tile that a line comes within `reach` of, along both axes.
class TileSearch {
public:
    TileSearch(const kernels::TileMap& map, const GroundLine& line, double reach,
               const int (&spared)[2]) noexcept
        : map_(map), line_(line), reach_(reach), spared_{spared[0], spared[1]} {
        for (int c = 0; c < 2; ++c)
            rate_[c] = line.along(c) != 0 ? 1 / line.along(c) : 0x1p200;
    }

    /// Among the tiles that are near the line from this share on.
    [[nodiscard]] TileHit from(double start) const noexcept {
        const int u =
            greater(line_.along(0), -line_.along(0)) >= greater(line_.along(1), -line_.along(1)) ? 0 : 1;
        const int v = 1 - u;
        const auto [first_column, last_column] = tiles_near(u, {start, 1});
        TileHit best;
        for (int i = 0; i <= last_column - first_column; ++i) {
            int tile[2];
            tile[u] = rate_[u] > 0 ? first_column + i : last_column - i;
            const Extent column = shares_near(u, tile[u], {start, 1});
            if (column.low >= best.share)
                break;
            const auto [first_row, last_row] = tiles_near(v, column);
            for (tile[v] = first_row; tile[v] <= last_row; ++tile[v])
                if (stops(tile[0], tile[1]))
                    try_tile(tile, best);
        }
        return best;
    }

private:
    /// For a tile on the grid.
    [[nodiscard]] bool stops(int x, int y) const noexcept {
        return kernels::SolidTiles{map_}(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y)) != 0 &&
               (x != spared_[0] || y != spared_[1]);
    }

    [[nodiscard]] bool is_covered(const int (&tile)[2], int axis, int side) const noexcept {
        int next[] = {tile[0], tile[1]};
        next[axis] += side;
        return next[axis] >= 0 && next[axis] < static_cast<int>(map_.frame.size[axis]) &&
               stops(next[0], next[1]);
    }

    [[nodiscard]] std::pair<int, int> tiles_near(int c, Extent shares) const noexcept {
        const Extent places = kernels::between(line_.at(shares.low, c), line_.at(shares.high, c));
        return {std::max(floor_of(places.low - reach_), 0),
                std::min(floor_of(places.high + reach_), static_cast<int>(map_.frame.size[c]) - 1)};
    }

    [[nodiscard]] Extent shares_in(int c, double low, double high) const noexcept {
        return kernels::between((low - line_.ends[0][c]) * rate_[c], (high - line_.ends[0][c]) * rate_[c]);
    }

    [[nodiscard]] Extent shares_near(int c, int tile, Extent within) const noexcept {
        const Extent shares = shares_in(c, tile - reach_, tile + 1 + reach_);
        return {greater(shares.low, within.low), lesser(shares.high, within.high)};
    }

    /// The face is the one by which the line comes within reach, so a bullet stops level with a flush door. A
    /// seam between two solid tiles is no face. The hit is on the face's own line, or as close as it comes.
    void try_tile(const int (&tile)[2], TileHit& best) const noexcept {
        const Extent along_x = shares_near(0, tile[0], {-0x1p300, 1}),
                     along_y = shares_near(1, tile[1], {-0x1p300, 1});
        const Extent close{greater(greater(along_x.low, along_y.low), 0), lesser(along_x.high, along_y.high)};
        if (close.low > close.high)
            return;
        const auto side_of = [&](int c) { return line_.ends[0][c] < tile[c] + 0.5 ? -1 : 1; };
        const auto off_centre = [&](int c) { return (line_.ends[0][c] - tile[c] - 0.5) * side_of(c); };
        const bool starts_close = close.low == 0;
        int axis = (starts_close ? off_centre(1) > off_centre(0) : along_y.low > along_x.low) ? 1 : 0;
        if (is_covered(tile, axis, side_of(axis)) && !is_covered(tile, 1 - axis, side_of(1 - axis)) &&
            !kernels::holds({tile[1 - axis] + reach_, tile[1 - axis] + 1 - reach_},
                            line_.at(close.low, 1 - axis)))
            axis = 1 - axis;
        const double share = kernels::nearest_in(close, shares_in(axis, tile[axis], tile[axis] + 1).low);
        if (share < best.share)
            best = {share, {tile[0], tile[1]}, axis, side_of(axis)};
    }

    const kernels::TileMap& map_;
    const GroundLine& line_;
    double reach_, rate_[2];
    int spared_[2];
};

/// In tiles: enough to cover the rounding of a door's ends, so that no bullet slips between it and a tile.
double rounding_of(const kernels::GroundFrame& frame) noexcept {
    double largest = 1;
    for (int c = 0; c < 2; ++c)
        largest = greater(
            greater(frame.origin[c], -frame.origin[c]) / double{frame.cell_size} + frame.size[c], largest);
    return lesser(largest * 0x1p-22, 0x1p-10);
}

TileHit first_tile(const kernels::TileMap& map, GroundLine line, bool blocked) noexcept {
    const kernels::TileEnd start = kernels::rounded_end(map, line.ends[0][0], line.ends[0][1]);
    const int own[] = {static_cast<int>(start.steps[0] >> kernels::step_bits),
                       static_cast<int>(start.steps[1] >> kernels::step_bits)};
    const double reach = rounding_of(map.frame);
    // A start on a face moves off it, so that it can leave. Any other stays, or it could hop round a corner.
    const auto inside = [&](int c) {
        return kernels::nearest_in({own[c] + 2 * reach, own[c] + 1 - 2 * reach}, line.ends[0][c]);
    };
    if (inside(0) != line.ends[0][0] || inside(1) != line.ends[0][1]) {
        const GroundLine point{{{line.ends[0][0], line.ends[0][1]}, {line.ends[0][0], line.ends[0][1]}}};
        if (TileSearch(map, point, reach, own).from(0).share <= 1)
            for (int c = 0; c < 2; ++c)
                line.ends[0][c] = inside(c);
    }
    TileHit hit = TileSearch(map, line, reach, own).from(blocked ? 0 : 1);
    if (!blocked || hit.share <= 1)
        return hit;

    // Only the rule for sight blocks it. That is exact in doubles for all but very long rays.
    const kernels::TileEnd stop = kernels::rounded_end(map, line.ends[1][0], line.ends[1][1]);
    for (int c = 0; c < 2; ++c) {
        line.ends[0][c] = static_cast<double>(start.steps[c]) / kernels::tile_steps;
        line.ends[1][c] = static_cast<double>(stop.steps[c]) / kernels::tile_steps;
    }
    hit = TileSearch(map, line, 0x1p-8 - 0x1p-30, own).from(0);
    return hit.share <= 1 ? hit : TileSearch(map, line, 0x1p-7, own).from(0);
}

} // namespace

void TileLevel::cast(const kernels::Fans& rays, kernels::Hits& hits, int dimension) const noexcept {
    if (empty())
        return;
    const SightOfCasts sight(*this, rays, dimension);
    const kernels::Fans flat = dimension == 2 ? rays : in_grid_order(grid_, rays);
    constexpr Extent box[] = {{-kernels::farthest_tile, kernels::farthest_tile},
                              {-kernels::farthest_tile, kernels::farthest_tile}};
    for (const std::size_t ray : MaskView(rays.clear, rays.count)) {
        GroundLine line;
        if (!clip_line<2>(map_.frame, kernels::ray_at<2>(flat.eye, ray, flat.to, ray), box, line))
            continue;
        const TileHit hit = first_tile(map_, line, sight.is_blocked(ray));
        if (hit.share > 1)
            continue;
        float normal[3] = {};
        normal[hit.axis] = static_cast<float>(hit.side);
        const auto element =
            static_cast<std::uint32_t>(hit.tile[1] * static_cast<int>(grid_.width) + hit.tile[0]);
        kernels::offer(hits, ray,
                       hit_on(line, hit.share, element, normal, dimension == 3 && grid_.up == UpAxis::y));
    }
}

} // namespace sightlane::walls
