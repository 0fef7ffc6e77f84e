// The size of a viewer's patch, on which src/ and the kernels must agree.
#pragma once

#include "kernels/fog/grid_cone.hpp"

namespace sightlane::kernels {
namespace {

/// Beyond this radius a patch is mostly dark, and drawing it costs about as much as lighting the viewer.
constexpr int max_patch_radius = 127;

/// How far a patch reaches from its viewer, for a range in the world that is not negative.
SIGHTLANE_INLINE int patch_radius(const GroundFrame& frame, float world_range) {
    const float range = radius_in_tiles(world_range, frame.cell_size);
    if (range < fog_window)
        return static_cast<int>(range) | 7; // Windows are lit 8, 16 or 24 rows at a time.
    const std::uint32_t side = frame.size[0] > frame.size[1] ? frame.size[0] : frame.size[1];
    const auto useful = static_cast<float>(side + fog_window);
    return static_cast<int>(range < useful ? range : useful);
}

/// A short viewer's patch is centred on it. Beams light whole strips of the map, so a long viewer's patch
/// starts at one, and has a row more at each end for the second row of a step.
SIGHTLANE_INLINE LitArea patch_around(int column, int row, int radius) {
    const bool is_long = radius >= fog_window;
    const int columns = 2 * radius + (is_long ? 32 : 1), rows = 2 * radius + (is_long ? 3 : 1);
    return {0, is_long ? (column - radius) & ~31 : column - radius, row - radius - (is_long ? 1 : 0),
            static_cast<std::uint32_t>(columns + 31) / 32,
            (static_cast<std::uint32_t>(rows) + max_lanes - 1) / max_lanes * max_lanes};
}

/// The last vector of a window may run past the patch, where it adds nothing.
SIGHTLANE_INLINE std::uint32_t patch_words(const LitArea& patch) {
    return patch.strips * patch.rows + max_lanes;
}

} // namespace
} // namespace sightlane::kernels
