// Rays to a target with a radius that is centred in a solid tile, such as a building. The tiles that make up
// that target do not hide it.
#pragma once

#include "kernels/walls/tiles/tile_rays.hpp"

namespace sightlane::kernels {
namespace {

/// Half the side of the square that fits in a circle of radius 1.
constexpr double half_square = 0.707;

/// Whether the tile at `along` on the grid's axis `c`, and `across` on the other, is solid.
SIGHTLANE_INLINE bool is_solid_at(const TileMap& map, int c, double along, double across) {
    if (!(along >= 0 && along < map.frame.size[c] && across >= 0 && across < map.frame.size[1 - c]))
        return false;
    const auto column = static_cast<std::int64_t>(along);
    return any_solid(map.words + map.layers[c].first + static_cast<std::size_t>(across), map.layers[c].stride,
                     column, column + 1);
}

/// The tiles that make up ray `i`'s target, whose centre is in a solid tile.
///
/// The square that fits in its circle can take in a wall beside an oblong building, or beside one with a
/// generous radius. So the box grows from the centre, and stops at a gap or a wall. A wall runs on past the
/// circle, and has no twin on the far side, as the sides of a gate in a thick wall have.
SIGHTLANE_NOINLINE TileBox tiles_of_body(const TileMap& map, const TileBodies& bodies, std::size_t i) {
    const double radius = double{bodies.radius[i]} / map.frame.cell_size, reach = half_square * radius;
    const double centre[] = {place_of(map.frame, 0, bodies.centre[0][i]),
                             place_of(map.frame, 1, bodies.centre[1][i])};
    TileBox box = {};
    for (int c = 0; c < 2; ++c) {
        const auto in_square = [&](std::int64_t line) {
            const double offset = static_cast<double>(line) + 0.5 - centre[c];
            return offset >= -reach && offset <= reach;
        };
        const auto belongs = [&](std::int64_t line) {
            const double at = static_cast<double>(line) + 0.5, middle = centre[1 - c];
            return in_square(line) && is_solid_at(map, c, at, middle) &&
                   (is_solid_at(map, c, 2 * centre[c] - at, middle) ||
                    !(is_solid_at(map, c, at, middle - radius) || is_solid_at(map, c, at, middle + radius)));
        };
        const auto own = static_cast<std::int64_t>(centre[c]);
        for (box.first[c] = own; belongs(box.first[c] - 1);)
            --box.first[c];
        for (box.stop[c] = in_square(own) ? own + 1 : own; belongs(box.stop[c]);)
            ++box.stop[c];
    }
    return box;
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
