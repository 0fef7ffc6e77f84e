// Fans against tiles, in rounds.
//
// The first round takes every ray through one window, which settles most. Each later round packs the rays
// that go on, so that no lane idles, and takes them through one more. Such a ray is kept as just a tag:
//
//     bits 8 and up: the column at which it goes on      bits 0 to 7: its index
//
// Laying out and scanning are separate loops, so that a window's words can be prefetched in between.
#pragma once

#include "kernels/walls/tiles/tile_walk.hpp"
#include "kernels/walls/tiles/tile_window.hpp"

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t tag_index = tile_steps - 1;
static_assert(max_rays <= tile_steps);

struct TileRounds {
    alignas(Float) float from[2][spread_room], to[2][spread_room]; ///< Snapped, by ray.
    TileWindow windows[max_rays / lane_count];
    std::uint32_t tags[max_rays + max_lanes];
    std::uint64_t to_walk[max_rays / 64];
};

/// Each eye is snapped once, and waits in `to` until it is copied to its rays.
SIGHTLANE_LOOP void snap_ends(const TileMap& map, const Fans& fans, TileRounds& rounds) {
    const bool lone = fans.count == fans.ray_count;
    snap_points(map, fans.eye, fans.count, lone ? rounds.from : rounds.to);
    if (!lone)
        spread_eyes<2>(fans, {rounds.to[0], rounds.to[1]}, rounds.from);
    snap_points(map, fans.to, fans.ray_count, rounds.to);
}

SIGHTLANE_LOOP void lay_out_first_windows(const TileMap& shared_map, std::size_t count, TileRounds& rounds) {
    const TileMap map = shared_map;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const auto end = [&](const auto& ends) { return each<2>([&](int c) { return load(ends[c] + i); }); };
        TileLine line;
        if (const std::uint32_t lanes = turn(map.frame, end(rounds.from), end(rounds.to), line))
            rounds.to_walk[i / 64] |= std::uint64_t{lanes & lanes_in_use(i, count)} << i % 64;
        lay_out<true>(map, line, line.u, line.v, rounds.windows[i / lane_count]);
        SIGHTLANE_UNROLL(16)
        for (const std::uint32_t word : rounds.windows[i / lane_count].word)
            SIGHTLANE_PREFETCH(map.words + word + window_rows / 2);
    }
}

SIGHTLANE_LOOP void lay_out_later_windows(const TileMap& shared_map, std::size_t count, TileRounds& rounds) {
    const TileMap map = shared_map;
    store(rounds.tags + count, Int(rounds.tags[0])); // The spare lanes repeat a ray.
    for (std::size_t first = 0; first < count; first += batch_rays) {
        const std::size_t vectors = vectors_in_batch(first, count);
        TileLine lines[batch_vectors];
        for (std::size_t k = 0, i = first; k < vectors; ++k, i += lane_count) {
            alignas(Int) std::uint32_t rays[lane_count];
            store(rays, load(rounds.tags + i) & tag_index);
            const auto end = [&](const auto& ends) {
                return each<2>([&](int c) { return look_up<1>(ends[c], rays)[0]; });
            };
            turn(map.frame, end(rounds.from), end(rounds.to), lines[k]);
        }
        for (std::size_t k = 0, i = first; k < vectors; ++k, i += lane_count) {
            const Int u = load(rounds.tags + i) & ~tag_index;
            lay_out<false>(map, lines[k], u - 1U, lowest_row_at(lines[k], u), rounds.windows[i / lane_count]);
        }
    }
}

/// Leaves the tags of the rays that go on, and returns how many. For each vector it calls `rays_at(i)`, for
/// the rays' indices, and `on_blocked(i, rays, lanes)`.
template <class Rays, class OnBlocked>
SIGHTLANE_INLINE std::size_t scan_windows(const std::uint32_t* words, std::size_t count, TileRounds& rounds,
                                          Rays rays_at, OnBlocked on_blocked) {
    std::size_t going_on = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const TileWindow& window = rounds.windows[i / lane_count];
        TileScan found = scan(words, window);
        const Int rays = rays_at(i);
        const std::uint32_t in_use = lanes_in_use(i, count), clear = to_bits(found.clear) & in_use;
        on_blocked(i, rays, clear ^ in_use);
        going_on +=
            store_packed(rounds.tags + going_on, found.next_u | rays, clear & to_bits(goes_on(window)));
    }
    return going_on;
}

SIGHTLANE_LOOP void block_in_rounds(const TileMap& map, const Fans& fans) {
    std::uint64_t* const clear = fans.clear;
    TileRounds rounds;
    std::memset(rounds.to_walk, 0, sizeof rounds.to_walk);
    snap_ends(map, fans, rounds);
    lay_out_first_windows(map, fans.ray_count, rounds);
    std::size_t going_on = scan_windows(
        map.words, fans.ray_count, rounds,
        [](std::size_t i) { return lane_indices() + static_cast<std::uint32_t>(i); },
        [&](std::size_t i, Int /*rays*/, std::uint32_t lanes) { mark_blocked(clear, i, lanes); });

    std::uint32_t blocked[max_rays + max_lanes];
    std::size_t blocked_count = 0;
    while (going_on != 0) {
        lay_out_later_windows(map, going_on, rounds);
        going_on = scan_windows(
            map.words, going_on, rounds, [&](std::size_t i) { return load(rounds.tags + i) & tag_index; },
            [&](std::size_t /*i*/, Int rays, std::uint32_t lanes) {
                blocked_count += store_packed(blocked + blocked_count, rays, lanes);
            });
    }
    assert(blocked_count <= fans.ray_count);
    for (std::size_t i = 0; i < blocked_count; ++i)
        mark_blocked(clear, blocked[i], 1);
    walk_rays(map, fans, rounds.to_walk);
}

/// For a few lone rays the time is latency. They take one window without leaving the registers, and the rare
/// one that goes on is walked.
SIGHTLANE_LOOP void block_by_tiles(const TileMap& map, const Fans& fans) {
    assert(fans.ray_count <= max_rays && greater(map.frame.size[0], map.frame.size[1]) < 0x8000);
    if (fans.ray_count > lesser(lane_count, 4) || fans.count != fans.ray_count)
        return block_in_rounds(map, fans);
    const std::uint32_t in_use = lanes_in_use(0, fans.count);
    const auto end = [&](auto& at) {
        return snap(map, load_places<2>(map.frame, at, 0, fans.count), in_use);
    };
    TileLine line;
    TileWindow window;
    std::uint64_t to_walk = turn(map.frame, end(fans.eye), end(fans.to), line);
    lay_out<true>(map, line, line.u, line.v, window);
    const std::uint32_t clear = to_bits(scan(map.words, window).clear);
    mark_blocked(fans.clear, 0, clear ^ all_lanes);
    to_walk = (to_walk | to_bits(goes_on(window))) & clear & in_use;
    walk_rays(map, fans, &to_walk);
}

} // namespace
} // namespace sightlane::kernels
