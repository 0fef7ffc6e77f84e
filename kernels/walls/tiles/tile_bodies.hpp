// Rays to a target with a radius that is centred in a solid tile, such as a building. The tiles that make up
// that target do not hide it.
#pragma once

#include "kernels/walls/tiles/tile_rays.hpp"

namespace sightlane::kernels {
namespace {

/// The tiles that make up ray `i`'s target, whose centre is in a solid tile.
SIGHTLANE_NOINLINE TileBox tiles_of_body(const TileMap& map, const TileBodies& bodies, std::size_t i) {
    const double centre[] = {place_of(map.frame, 0, bodies.centre[0][i]),
                             place_of(map.frame, 1, bodies.centre[1][i])};
    return tiles_of_building(map.frame, centre, double{bodies.radius[i]} / map.frame.cell_size,
                             SolidTiles{map});
}

/// Of the points whose bits are set in `which`, leaves those that are in a solid tile.
SIGHTLANE_LOOP void keep_in_solid(const TileMap& shared_map, const float* const* points, std::size_t count,
                                  std::uint64_t* which) {
    const TileMap map = shared_map;
    for (std::size_t i = 0; i < count; i += lane_count)
        if ((which[i / 64] >> i % 64 & all_lanes) != 0) {
            Vec<2> place = load_places<2>(map.frame, points, i, count);
            mark_blocked(which, i,
                         test_tiles_of(map.frame, place, SolidTiles{map}, SolidTiles{map}) ^ all_lanes);
        }
    clear_past(which, count);
}

SIGHTLANE_INLINE std::size_t ray_words(const Fans& fans) { return (fans.ray_count + 63) / 64; }

/// Leaving tiles out can only clear a ray. So all rays take the usual path first, and only a blocked one
/// whose target is centred in a solid tile is walked.
inline void block_around_bodies(const TileMap& map, const Fans& fans, const TileBodies& bodies) {
    std::uint64_t again[max_rays / 64] = {};
    std::memcpy(again, fans.clear, ray_words(fans) * sizeof *again);
    block_by_tiles(map, fans);
    for (std::size_t word = 0; word < ray_words(fans); ++word)
        again[word] &= ~fans.clear[word];
    keep_in_solid(map, bodies.centre, fans.ray_count, again);
    for (std::size_t word = 0; word < ray_words(fans); ++word)
        fans.clear[word] |= again[word];
    settle_rays(fans, again, [&](const WorldRay& ray, std::size_t i) {
        return walk_is_blocked<true>(map, ray, tiles_of_body(map, bodies, i));
    });
}

inline void drop_buried_ends(const TileMap& map, const Fans& fans, const TileBodies& bodies) {
    std::uint64_t buried[max_rays / 64] = {}, of_solid_body[max_rays / 64];
    std::memcpy(buried, fans.clear, ray_words(fans) * sizeof *buried);
    keep_in_solid(map, fans.to, fans.ray_count, buried);
    std::memcpy(of_solid_body, buried, sizeof buried);
    keep_in_solid(map, bodies.centre, fans.ray_count, of_solid_body);
    for (std::size_t word = 0; word < ray_words(fans); ++word) {
        fans.clear[word] &= ~buried[word];
        for (std::uint64_t bits = of_solid_body[word]; bits != 0; bits &= bits - 1) {
            const std::size_t i = word * 64 + lowest_word_bit(bits);
            const TileBox body = tiles_of_body(map, bodies, i);
            const auto is_within = [&](int c) {
                const auto tile = static_cast<std::int64_t>(place_of(map.frame, c, fans.to[c][i]));
                return tile >= body.first[c] && tile < body.stop[c];
            };
            if (is_within(0) && is_within(1))
                fans.clear[word] |= std::uint64_t{1} << i % 64;
        }
    }
}

} // namespace
} // namespace sightlane::kernels
