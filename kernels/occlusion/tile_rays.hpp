// A block of rays against tiles. Most end in their first window; each later round takes those that are left
// through one more.
#pragma once

#include "kernels/occlusion/tile_window.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// A tag names a ray that goes on: its index in the low byte, and above that the columns that it has passed.
constexpr int index_bits = 8;
constexpr std::uint32_t index_mask = (1U << index_bits) - 1;
static_assert(max_rays <= 1U << index_bits);

struct TileBlock {
    TileLeg first_legs[max_rays / lane_count];
    TileWindow windows[batch_vectors];
    alignas(Int) std::uint32_t tags[max_rays + max_lanes];
    std::size_t tag_count;
};

/// Settles the rays in `lanes` one at a time, unless they pass the grid by.
SIGHTLANE_INLINE void walk_rays(const TileMap& map, const RayArrays& rays, std::size_t i, std::uint32_t lanes,
                                Vec<2> from, Vec<2> to) {
    const auto beside = [&](int c) {
        return (max(from[c], to[c]) < 0.0F) | (min(from[c], to[c]) >= static_cast<float>(map.frame.size[c]));
    };
    for (lanes &= lanes_in_use(i, rays.count) & ~to_bits(beside(0) | beside(1)); lanes != 0;
         lanes &= lanes - 1) {
        const std::size_t ray = i + lowest_word_bit(lanes);
        mark_blocked(rays, ray, walk_is_blocked(map, rays, ray) ? 1 : 0);
    }
}

/// A ray that is long, or has an end off the grid, is walked, and leaves a point in its lane.
SIGHTLANE_LOOP void lay_out_first_windows(const TileMap& shared_map, const RayArrays& rays, std::size_t first,
                                          std::size_t vectors, TileBlock& block) {
    const TileMap map = shared_map;
    TurnedRay turned[batch_vectors];
    for (std::size_t k = 0, i = first; k < vectors; ++k, i += lane_count) {
        Vec<2> from = load_places<2>(map.frame, rays.from, i, rays.count);
        Vec<2> to = load_places<2>(map.frame, rays.to, i, rays.count);
        const auto before_edge = [&](int c) {
            return max(from[c], to[c]) < static_cast<float>(map.frame.size[c]);
        };
        const Bool is_short = abs(to[0] - from[0]) + abs(to[1] - from[1]) <= longest_span; // Not with a NaN.
        const Bool in_lanes = (before_edge(0) & before_edge(1)) &
                              (is_short & (min(min(from[0], to[0]), min(from[1], to[1])) >= 0.0F));
        if (SIGHTLANE_RARELY(to_bits(in_lanes) != all_lanes)) {
            walk_rays(shared_map, rays, i, to_bits(!in_lanes), from, to);
            from = each<2>([&](int c) { return select(in_lanes, from[c], 0.0F); });
            to = each<2>([&](int c) { return select(in_lanes, to[c], 0.0F); });
        }
        turn(from, to, turned[k]);
    }
    TileLeg* const legs = block.first_legs + first / lane_count;
    for (std::size_t k = 0; k < vectors; ++k)
        start_leg(map.frame, turned[k], legs[k]);
    for (std::size_t k = 0; k < vectors; ++k)
        lay_out(map, legs[k], block.windows[k]);
}

SIGHTLANE_INLINE void find_first_leg(const TileBlock& block, Int tags, TileLeg& leg) {
    static_assert(sizeof(TileLeg) == sizeof(Float) << 3);
    constexpr auto lane_mask = static_cast<std::uint32_t>(lane_count - 1);
    alignas(Int) std::uint32_t indices[lane_count];
    store(indices, (tags & (index_mask ^ lane_mask)) << 3 | (tags & lane_mask));
    const auto find = [&](auto TileLeg::*field) {
        return look_up<1>(&(block.first_legs[0].*field), indices)[0];
    };
    leg.layer = find(&TileLeg::layer);
    leg.column = find(&TileLeg::column);
    leg.row = find(&TileLeg::row);
    leg.columns = find(&TileLeg::columns);
    leg.rows = find(&TileLeg::rows);
    leg.run = find(&TileLeg::run);
    leg.rise = find(&TileLeg::rise);
    leg.entry = as_bits(find(&TileLeg::entry));
}

SIGHTLANE_LOOP void lay_out_later_windows(const TileMap& shared_map, std::size_t first, std::size_t vectors,
                                          TileBlock& block) {
    const TileMap map = shared_map;
    TileLeg legs[batch_vectors];
    for (std::size_t k = 0; k < vectors; ++k) {
        const Int tags = load(block.tags + first + k * lane_count);
        find_first_leg(block, tags, legs[k]);
        advance(legs[k], to_float(tags >> index_bits));
        assert(!any((legs[k].columns < 0.0F) | (legs[k].rows < 0.0F) | less_signed(legs[k].entry, 1U)));
    }
    for (std::size_t k = 0; k < vectors; ++k)
        lay_out(map, legs[k], block.windows[k]);
}

/// Takes `count` rays through a window each, and leaves the tags of those that go on. Calls
/// `lay_out_batch(first, vectors)`, and for each vector `tags_at(i)` and `on_blocked(i, tags, lanes)`.
template <class LayOut, class Tags, class OnBlocked>
SIGHTLANE_INLINE void tile_round(const std::uint32_t* words, std::size_t count, TileBlock& block,
                                 LayOut lay_out_batch, Tags tags_at, OnBlocked on_blocked) {
    std::size_t left = 0;
    for (std::size_t first = 0; first < count; first += batch_rays) {
        const std::size_t vectors = vectors_in_batch(first, count);
        lay_out_batch(first, vectors);
        TileScan scans[batch_vectors];
        for (std::size_t k = 0; k < vectors; ++k)
            scan(words, block.windows[k], scans[k]);
        for (std::size_t k = 0, i = first; k < vectors; ++k, i += lane_count) {
            const Int tags = tags_at(i);
            const std::uint32_t in_use = lanes_in_use(i, count),
                                open = to_bits(equal(scans[k].solid, 0U)) & in_use;
            on_blocked(i, tags, open ^ in_use);
            left += store_packed(block.tags + left,
                                 tags + (columns_passed(block.windows[k], scans[k].top) << index_bits),
                                 open & to_bits(goes_on(block.windows[k])));
        }
    }
    block.tag_count = left;
}

SIGHTLANE_LOOP void block_by_tiles(const TileMap& map, const RayArrays& shared_rays) {
    const RayArrays rays = shared_rays;
    assert(rays.count <= max_rays);
    TileBlock block;
    tile_round(
        map.words, rays.count, block,
        [&](std::size_t first, std::size_t vectors) {
            lay_out_first_windows(map, shared_rays, first, vectors, block);
        },
        [](std::size_t i) { return lane_indices() + static_cast<std::uint32_t>(i); },
        [&](std::size_t i, Int /*tags*/, std::uint32_t lanes) { mark_blocked(rays, i, lanes); });

    std::uint32_t blocked[max_rays + max_lanes];
    std::size_t blocked_count = 0;
    while (block.tag_count != 0) {
        store(block.tags + block.tag_count, Int(block.tags[0]));
        tile_round(
            map.words, block.tag_count, block,
            [&](std::size_t first, std::size_t vectors) {
                lay_out_later_windows(map, first, vectors, block);
            },
            [&](std::size_t i) { return load(block.tags + i); },
            [&](std::size_t /*i*/, Int tags, std::uint32_t lanes) {
                blocked_count += store_packed(blocked + blocked_count, tags, lanes);
            });
    }
    assert(blocked_count <= rays.count);
    for (std::size_t i = 0; i < blocked_count; ++i)
        mark_blocked(rays, blocked[i] & index_mask, 1);
}

} // namespace
} // namespace sightlane::kernels
