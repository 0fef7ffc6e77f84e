// Segments or triangles with rays to test on them, made to be degenerate. They are put together from
// integers, so they have the same bits under any compiler flags.
#pragma once

#include "support/random.hpp"

#include <sightlane/mesh.hpp>
#include <sightlane/segments.hpp>

#include <array>
#include <type_traits>
#include <vector>

namespace support {

template <int D>
using Corner = std::array<float, std::size_t{D}>;

template <int D>
using Wall = std::array<Corner<D>, std::size_t{D}>;

template <int D>
struct WallRay {
    Corner<D> from, to;
};

template <int D>
struct WallScene {
    std::vector<Wall<D>> walls;
    std::vector<WallRay<D>> rays;
    sightlane::UpAxis up = sightlane::UpAxis::y; ///< Segments ignore it.
};

enum class WallStyle {
    lattice, ///< Corners and ends on a few whole numbers: shared corners, rays along walls, walls of no size.
    far_lattice, ///< The same, where whole numbers are a float step or two apart.
    grazing, ///< Corners with all their bits in use, and rays that all but touch an edge or end on a wall.
    wild,    ///< Each coordinate has its own magnitude.
};

inline constexpr WallStyle wall_styles[] = {WallStyle::lattice, WallStyle::far_lattice, WallStyle::grazing,
                                            WallStyle::wild};

struct WallRecipe {
    WallStyle style;
    int exponent; ///< From -125 to 100. Nothing is subnormal, and the largest coordinates are near 2^127.
    std::size_t walls, rays;
};

/// Some ends are moved by one float step.
template <int D>
WallScene<D> draw_wall_scene(const WallRecipe& recipe, Random& random);

template <int D>
using WallOccluder = std::conditional_t<D == 2, sightlane::SegmentOccluder, sightlane::MeshOccluder>;

template <int D>
sightlane::Status set_walls(WallOccluder<D>& occluder, const std::vector<Wall<D>>& walls,
                            sightlane::UpAxis up = sightlane::UpAxis::y);

/// Gives the rays straight to the occluder's `test`, from their other ends if `reversed`.
template <int D>
std::vector<bool> blocked_rays(sightlane::Occluder<D> occluder, const std::vector<WallRay<D>>& rays,
                               bool reversed = false);

} // namespace support
