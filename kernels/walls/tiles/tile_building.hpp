// Which tiles make up a thing with a radius that is centred in a solid tile. It needs no lane layer.
#pragma once

#include "kernels/isa/compiler.hpp"
#include "kernels/walls/ground_frame.hpp"

namespace sightlane::kernels {
namespace {

/// The tiles from `first` to before `stop`, along the grid's x and y.
struct TileBox {
    std::int64_t first[2], stop[2];
};

/// Half the side of the square that fits in a circle of radius 1.
constexpr double half_square = 0.707;

/// The centre and the radius are in tiles. `is_solid` is as in tile_faces.hpp.
///
/// The square that fits in the circle can take in a wall beside an oblong building, or beside one with a
/// generous radius. So the box grows from the centre, and stops at a gap or a wall. A wall runs on past the
/// circle, and has no twin on the far side, as the sides of a gate in a thick wall have.
template <class IsSolid>
SIGHTLANE_INLINE TileBox tiles_of_building(const GroundFrame& frame, const double (&centre)[2], double radius,
                                           IsSolid is_solid) {
    const double reach = half_square * radius;
    TileBox box = {};
    for (int c = 0; c < 2; ++c) {
        const auto is_solid_at = [&](double along, double across) {
            const double x = c == 0 ? along : across, y = c == 0 ? across : along;
            return x >= 0 && x < frame.size[0] && y >= 0 && y < frame.size[1] &&
                   (is_solid(static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y)) & 1) != 0;
        };
        const auto in_square = [&](std::int64_t line) {
            const double offset = static_cast<double>(line) + 0.5 - centre[c];
            return offset >= -reach && offset <= reach;
        };
        const auto belongs = [&](std::int64_t line) {
            const double at = static_cast<double>(line) + 0.5, middle = centre[1 - c];
            return in_square(line) && is_solid_at(at, middle) &&
                   (is_solid_at(2 * centre[c] - at, middle) ||
                    !(is_solid_at(at, middle - radius) || is_solid_at(at, middle + radius)));
        };
        const auto own = static_cast<std::int64_t>(centre[c]);
        for (box.first[c] = own; belongs(box.first[c] - 1);)
            --box.first[c];
        for (box.stop[c] = in_square(own) ? own + 1 : own; belongs(box.stop[c]);)
            ++box.stop[c];
    }
    return box;
}

} // namespace
} // namespace sightlane::kernels
