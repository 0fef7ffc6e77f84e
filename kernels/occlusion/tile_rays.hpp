// A block of rays against tiles. Each round takes every ray that is left through one more window.
#pragma once

#include "kernels/math/words.hpp"
#include "kernels/occlusion/tile_window.hpp"

namespace sightlane::kernels {
namespace {

using TileQueue = RayQueue<tile_field_count>;

/// Queues the rays that suit the lanes, settles the others, and drops those that pass the grid by.
SIGHTLANE_INLINE void queue_tile_rays(const TileMap& map, const RayArrays& rays, TileQueue& queue) {
    const GroundFrame frame = map.frame;
    for (std::size_t i = 0; i < rays.count; i += lane_count) {
        Vec<2> from = load_places<2>(frame, rays.from, i, rays.count);
        Vec<2> to = load_places<2>(frame, rays.to, i, rays.count);
        const auto beside = [&](int c) {
            return (max(from[c], to[c]) < 0.0F) | (min(from[c], to[c]) >= static_cast<float>(frame.size[c]));
        };
        const auto is_short = [&](int c) { return abs(to[c] - from[c]) <= longest_span; };
        const std::uint32_t near = lanes_in_use(i, rays.count) & ~to_bits(beside(0) | beside(1));
        const std::uint32_t queued = near & to_bits(is_short(0) & is_short(1));
        queue.push_most(orient_rays(from, to, lane_indices() + static_cast<std::uint32_t>(i)), queued);
        for (std::uint32_t left = near ^ queued; SIGHTLANE_RARELY(left != 0); left &= left - 1) {
            const std::size_t ray = i + lowest_word_bit(left);
            mark_blocked(rays, ray, walk_is_blocked(map, rays, ray) ? 1 : 0);
        }
    }
}

/// One window each for `count` queued rays from `first` on. Writes each one's `scan` at its index in `open`.
template <bool at_start>
SIGHTLANE_INLINE void test_windows(const TileMap& map, TileQueue& queue, std::size_t first, std::size_t count,
                                   std::uint32_t* open) {
    TileWindows windows;
    alignas(Int) std::uint32_t tags[window_batch], scans[window_batch];
    std::uint32_t going_on[window_batch / lane_count];
    for (std::size_t i = 0; i < count; i += lane_count) {
        TileRays rays = queue.read(first + i);
        TileLine line = line_of(rays);
        TileProgress done{0.0F, 0.0F};
        Int tag = rays.fields[tile_tag];
        if constexpr (!at_start) {
            done = next_window(line, {to_float(tag >> 16 & 255U), to_float(tag >> 24)});
            tag = (tag & 0xffffU) | truncate(done.columns) << 16 | truncate(done.rows) << 24;
        }
        store(tags + i, tag);
        store(scans + i, Int(0U));
        going_on[i / lane_count] = to_bits(lay_out(map, rays, line, done, at_start, windows, i));
    }
    const std::uint32_t* words = map.words;
    for (std::size_t i = 0; i < count; ++i)
        open[tags[i] & 255U] = scans[i] = scan(words, windows, i);
    for (std::size_t i = 0; i < count; i += lane_count) {
        TileRays rays = queue.read(first + i);
        rays.fields[tile_tag] = load(tags + i);
        queue.push(rays, going_on[i / lane_count] & to_bits(equal(load(scans + i), all_lanes)));
    }
}

template <bool at_start>
SIGHTLANE_LOOP std::size_t tile_round(const TileMap& map, TileQueue& queue, std::size_t count,
                                      std::uint32_t* open) {
    for (std::size_t first = 0; first < count; first += window_batch)
        test_windows<at_start>(map, queue, first, count - first < window_batch ? count - first : window_batch,
                               open);
    return queue.turn();
}

SIGHTLANE_LOOP void block_by_tiles(const TileMap& map, const RayArrays& rays) {
    assert(rays.count <= max_rays);
    TileQueue queue;
    alignas(Int) std::uint32_t open[max_rays];
    for (std::size_t i = 0; i < rays.count; i += lane_count)
        store(open + i, Int(all_lanes));
    queue_tile_rays(map, rays, queue);
    for (std::size_t left = tile_round<true>(map, queue, queue.turn(), open); left != 0;)
        left = tile_round<false>(map, queue, left, open);
    for (std::size_t i = 0; i < rays.count; i += lane_count)
        mark_blocked(rays, i, to_bits(unequal(load(open + i), all_lanes)));
}

} // namespace
} // namespace sightlane::kernels
