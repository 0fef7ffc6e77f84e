// Which tiles are a building's own, straight from the rule's words.
#pragma once

#include <cmath>
#include <cstdint>

namespace support {

/// Lengths are in tiles. `is_solid(x, y)` takes any tile, on the grid or off it.
template <class IsSolid>
bool is_tile_of_building(std::int64_t x, std::int64_t y, double centre_x, double centre_y, double radius,
                         IsSolid is_solid) {
    const auto tile = [](double place) { return static_cast<std::int64_t>(std::floor(place)); };
    const auto reaches = [&](std::int64_t line, double centre, double other_centre, auto solid) {
        if (std::abs(static_cast<double>(line) + 0.5 - centre) > 0.707 * radius)
            return false;
        for (; line != tile(centre); line += line < tile(centre) ? 1 : -1) {
            const std::int64_t mirrored = tile(2 * centre - (static_cast<double>(line) + 0.5));
            const bool runs_on =
                solid(line, tile(other_centre - radius)) || solid(line, tile(other_centre + radius));
            if (!solid(line, tile(other_centre)) || (runs_on && !solid(mirrored, tile(other_centre))))
                return false;
        }
        return true;
    };
    return reaches(x, centre_x, centre_y, is_solid) &&
           reaches(y, centre_y, centre_x,
                   [&](std::int64_t row, std::int64_t column) { return is_solid(column, row); });
}

} // namespace support
