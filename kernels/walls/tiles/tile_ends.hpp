// Where the tile rule puts one end of a ray. It needs no lane layer.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/walls/tiles/tile_faces.hpp"
#include "kernels/walls/tiles/tile_table.hpp"

namespace sightlane::kernels {
namespace {

/// Ends are whole numbers of steps, 256 to a tile.
constexpr int step_bits = 8;
constexpr std::int64_t tile_steps = 1 << step_bits;

/// An end further out is pulled in. Ends are then within 2^28 steps and differences within 2^29, so a sum of
/// two products is below 2^59.
constexpr double farthest_tile = 0x1p20;

/// The `is_solid` of tile_faces.hpp, for a map.
struct SolidTiles {
    const TileMap& map;

    SIGHTLANE_INLINE std::uint32_t operator()(std::uint32_t x, std::uint32_t y) const {
        const TileLayer& layer = map.layers[0];
        return map.words[layer.first + x / strip_columns * layer.stride + y] >> x % strip_columns & 1;
    }
};

struct TileEnd {
    std::int64_t steps[2];
};

/// The nearest steps strictly inside the tile that a place belongs to. The place is within 2^20 tiles, and
/// one that is on the grid is made of floats.
SIGHTLANE_INLINE TileEnd rounded_end(const TileMap& map, double x, double y) {
    bool on_grid_line = false;
    const auto nearest_step = [&](double place) {
        const double exact_steps = place * tile_steps;
        const double rounded = (exact_steps + 0x1.8p52) - 0x1.8p52;
        const auto step = static_cast<std::int64_t>(rounded);
        if (step % tile_steps != 0)
            return step;
        on_grid_line = true;
        return exact_steps < rounded ? step - 1 : step + 1;
    };
    const TileEnd end{{nearest_step(x), nearest_step(y)}};
    const Tile own{static_cast<int>(end.steps[0] >> step_bits), static_cast<int>(end.steps[1] >> step_bits)};
    if (!on_grid_line || !is_on_grid(map.frame, own))
        return end;
    // The nearest step on the other side of a grid line is two away.
    const Tile tile = tile_of_place(map.frame, static_cast<float>(x), static_cast<float>(y), SolidTiles{map});
    return {{end.steps[0] + std::int64_t{2} * (tile.x - own.x),
             end.steps[1] + std::int64_t{2} * (tile.y - own.y)}};
}

} // namespace
} // namespace sightlane::kernels
