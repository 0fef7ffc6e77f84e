// The rule of the fog, as a plain loop of `in_cone` and the tile rule.
#pragma once

#include "fog/fog_cases.hpp"

#include <sightlane/vision.hpp>

#include <optional>

namespace fog_test {

/// The tile that a position belongs to, if that is on the grid.
inline std::optional<std::size_t> tile_under(const Tiles& level, sl::Vec2 position) {
    const auto [x, y] = grid_cases::place_of(level.grid, position.x, position.y);
    if (!(x >= 0 && y >= 0 && double{x} < level.grid.width && double{y} < level.grid.height))
        return std::nullopt;
    const grid_cases::TileAt tile = grid_cases::tile_of(level, {x, y});
    if (!grid_cases::is_on(level.grid, tile))
        return std::nullopt;
    return level.index(tile.x, tile.y);
}

inline sl::Cone cone_in_tiles(const Viewer& viewer, float cell_size) {
    const auto in_tiles = [&](float radius) {
        const float tiles = radius / cell_size, whole = std::round(tiles);
        return std::abs(tiles - whole) <= tiles * 0x1p-21F ? whole : tiles * (1 + 0x1p-21F);
    };
    const float range = in_tiles(viewer.range);
    const float cosine = std::min(viewer.cone().min_cosine() + 1e-6F, std::nextafter(1.0F, 0.0F));
    const bool has_edge = viewer.degrees > 0 && viewer.degrees < 360;
    return (has_edge ? sl::Cone::from_cosine(cosine, range)
                     : sl::Cone::from_fov_degrees(viewer.degrees, range))
        .with_near_radius(in_tiles(viewer.near_radius));
}

/// The rule in fog.hpp, a tile at a time. Large levels leave the rays to `line_of_sight`, for time.
inline void light_plainly(const Tiles& level, const Viewer& viewer, Lit& lit) {
    const int width = static_cast<int>(level.grid.width), height = static_cast<int>(level.grid.height);
    const std::optional<std::size_t> tile = tile_under(level, viewer.eye);
    if (!tile)
        return;
    const int column = static_cast<int>(*tile) % width, row = static_cast<int>(*tile) / width;
    const sl::Vec2 eye{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
    sl::Vec2Buffer centres;
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            centres.push_back({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
    sl::MaskBuffer in_view(lit.size()), clear(lit.size());
    ASSERT_OK(
        sl::in_cone(eye, viewer.forward, cone_in_tiles(viewer, level.grid.cell_size), centres, in_view));
    if (lit.size() <= 1500) {
        for (const std::size_t i : in_view)
            clear.set(i, !grid_cases::touches_solid(level, eye, centres[i]));
    } else {
        const sl::TileOccluder in_tiles =
            occluder_of({{level.grid.width, level.grid.height}, level.elements});
        ASSERT_OK(sl::line_of_sight(eye, centres, in_tiles, clear));
    }
    const auto sees_open = [&](int x, int y) {
        return in_view[level.index(x, y)] && clear[level.index(x, y)] && level.at(x, y) == 0;
    };
    const auto towards = [](int from, int to) { return from + (from < to ? 1 : from > to ? -1 : 0); };
    for (const std::size_t i : in_view) {
        const int x = static_cast<int>(i) % width, y = static_cast<int>(i) / width;
        const int near_x = towards(x, column), near_y = towards(y, row);
        if (clear[i] || (level.at(x, y) != 0 &&
                         (sees_open(near_x, y) || sees_open(x, near_y) || sees_open(near_x, near_y))))
            lit[i] = true;
    }
}

inline void expect_the_rule(sl::TileFog& fog, const Tiles& level, const std::vector<Viewer>& viewers) {
    Lit expected(level.elements.size());
    for (const Viewer& viewer : viewers)
        light_plainly(level, viewer, expected);
    const Crowd crowd(viewers);
    const sl::TileOccluder tiles = occluder_of(level);
    support::on_every_backend([&] {
        if (viewers.size() == 1)
            ASSERT_OK(fog.update(tiles, crowd.eye[0], crowd.forward[0], crowd.cone[0]));
        else
            ASSERT_OK(crowd.light(fog, tiles));
        const Lit lit = bits_of(fog.visible());
        ASSERT_EQ(lit.size(), expected.size());
        const auto wrong = static_cast<std::size_t>(std::ranges::mismatch(lit, expected).in1 - lit.begin());
        ASSERT_EQ(wrong, lit.size()) << "tile " << wrong % level.grid.width << ", "
                                     << wrong / level.grid.width;
        ASSERT_EQ(lit.size() % 64 == 0 ? 0 : fog.visible().words()[lit.size() / 64] >> lit.size() % 64, 0U);
    });
}

} // namespace fog_test
