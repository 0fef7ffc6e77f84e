// The tile rule for one ray of any length. It is the scan conversion of tile_window.hpp, a row at a time,
// with 64-bit integers for the line and doubles for its quotients.
#pragma once

#include "kernels/walls/ground_rays.hpp"
#include "kernels/walls/tiles/tile_building.hpp"
#include "kernels/walls/tiles/tile_ends.hpp"

namespace sightlane::kernels {
namespace {

/// Whether a row has a solid tile from column `first` to before `stop`. Any such columns are on the grid.
SIGHTLANE_INLINE bool any_solid(const std::uint32_t* row, std::size_t stride, std::int64_t first,
                                std::int64_t stop) {
    for (; first < stop; first += strip_columns) {
        const auto column = static_cast<std::size_t>(first);
        const std::uint32_t word = row[column / strip_columns * stride] >> column % strip_columns;
        if (word << (32 - lesser(stop - first, strip_columns)) != 0)
            return true;
    }
    return false;
}

/// The tile rule. With `spares`, the tiles of `spared` count as open. The ray is turned and mirrored to go
/// along rising columns and rows.
template <bool spares>
SIGHTLANE_INLINE bool walk_rows(const TileMap& map, const TileEnd& from, const TileEnd& to,
                                const TileBox& spared) {
    const std::int64_t* const ends[] = {from.steps, to.steps};
    const auto length = [&](int c) { return greater(ends[0][c] - ends[1][c], ends[1][c] - ends[0][c]); };
    const int along = length(0) < length(1), across = 1 - along;
    const std::int64_t run = greater(length(0), length(1)), rise = lesser(length(0), length(1));
    const std::int64_t columns = map.frame.size[along], rows = map.frame.size[across];
    const std::int64_t falling = ((ends[1][0] - ends[0][0]) ^ (ends[1][1] - ends[0][1])) >> 63;
    const std::int64_t u = lesser(ends[0][along], ends[1][along]),
                       least_v = lesser(ends[0][across], ends[1][across]);
    const std::int64_t v = least_v + (falling & (rows * tile_steps - rise - 2 * least_v));
    const std::int64_t start_row = v >> step_bits, end_row = (v + rise) >> step_bits;
    const std::int64_t end_column = (u + run) >> step_bits;

    const std::int64_t first_spared_row = falling != 0 ? rows - spared.stop[across] : spared.first[across];
    const std::int64_t stop_spared_row = falling != 0 ? rows - spared.first[across] : spared.stop[across];

    // The line crosses into `row` at column `crossing / (256 rise)`. A level line needs no quotient.
    std::int64_t row = greater(start_row, 0);
    const std::int64_t crossing = u * rise + (row * tile_steps - v) * run;
    const double per_rise = 1 / static_cast<double>(greater(rise, 1));
    // A negative column is rounded up, which moves no span on the grid.
    const auto column_of = [&](std::int64_t n) {
        return static_cast<std::int64_t>((static_cast<double>(n) + 0.5) * per_rise);
    };
    const std::int64_t margin = run + rise;
    std::int64_t enter = (crossing - margin) >> step_bits,
                 leave = ((crossing + margin - 1) >> step_bits) + rise;
    std::int64_t first = row == start_row ? (u >> step_bits) + 1 : column_of(enter);
    const std::uint32_t* const words = map.words + map.layers[along].first + (falling & rows);
    for (const std::int64_t last_row = lesser(end_row, rows - 1); row <= last_row; ++row) {
        const std::int64_t stop = row == end_row ? end_column : column_of(leave += run);
        const auto any_between = [&](std::int64_t low, std::int64_t high) {
            return any_solid(words + row, map.layers[along].stride, greater(first, low), lesser(stop, high));
        };
        if (spares && row >= first_spared_row && row < stop_spared_row
                ? any_between(0, spared.first[along]) || any_between(spared.stop[along], columns)
                : any_between(0, columns))
            return true;
        first = column_of(enter += run);
    }
    return false;
}

template <bool spares>
SIGHTLANE_NOINLINE bool walk_is_blocked(const TileMap& map, const WorldRay& ray, const TileBox& spared) {
    constexpr Extent reach[] = {{-farthest_tile, farthest_tile}, {-farthest_tile, farthest_tile}};
    double ends[2][3];
    return clip_ray<2>(map.frame, ray, reach, ends) &&
           walk_rows<spares>(map, rounded_end(map, ends[0][0], ends[0][1]),
                             rounded_end(map, ends[1][0], ends[1][1]), spared);
}

/// Clears the bit of each ray of `which` for which `is_blocked(ray, its index)` holds.
template <class IsBlocked>
SIGHTLANE_INLINE void settle_rays(const Fans& fans, const std::uint64_t* which, IsBlocked is_blocked) {
    for (std::size_t first = 0, fan = 0; first < fans.ray_count; first += 64)
        for (std::uint64_t bits = which[first / 64] & fans.clear[first / 64]; bits != 0; bits &= bits - 1) {
            const std::size_t i = first + lowest_word_bit(bits);
            while (fans.ends[fan] <= i)
                ++fan;
            mark_blocked(fans.clear, i, is_blocked(ray_at<2>(fans.eye, fan, fans.to, i), i) ? 1 : 0);
        }
}

SIGHTLANE_INLINE void walk_rays(const TileMap& map, const Fans& fans, const std::uint64_t* which) {
    static constexpr TileBox none = {};
    settle_rays(fans, which, [&](const WorldRay& ray, std::size_t /*i*/) {
        return walk_is_blocked<false>(map, ray, none);
    });
}

} // namespace
} // namespace sightlane::kernels
