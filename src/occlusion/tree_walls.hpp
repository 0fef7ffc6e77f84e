// A game's walls as the builder reads them, and their boxes.
#pragma once

#include "kernels/occlusion/tree_table.hpp"

#include <cstddef>
#include <cstdint>
#include <limits>

namespace sightlane::occlusion {

/// A wall has D corners. They are finite, and the indices are in range.
template <int D>
struct Walls {
    std::uint32_t count;
    const float* const* arrays[std::size_t{D}]; ///< For each corner, an array for each axis.
    const std::uint32_t* indices;               ///< D for each triangle; segments have none.

    [[nodiscard]] float coordinate(std::uint32_t wall, int corner, int axis) const noexcept {
        if constexpr (D == 2)
            return arrays[corner][axis][wall];
        else
            return arrays[corner][axis][indices[wall * 3 + static_cast<std::uint32_t>(corner)]];
    }
};

SIGHTLANE_INLINE float magnitude_of(float value) noexcept {
    return __builtin_bit_cast(float, __builtin_bit_cast(std::uint32_t, value) & 0x7fffffffU);
}

using kernels::WallBox;
using kernels::WallLoad;

constexpr float infinite_side = std::numeric_limits<float>::infinity();
constexpr WallLoad no_walls{
    {{infinite_side, infinite_side, infinite_side, 0, infinite_side, infinite_side, infinite_side, 0}}, 0};

SIGHTLANE_INLINE float low_side(const WallBox& box, int axis) noexcept { return box.sides[axis]; }
SIGHTLANE_INLINE float high_side(const WallBox& box, int axis) noexcept { return -box.sides[4 + axis]; }

SIGHTLANE_INLINE float lesser(float a, float b) noexcept { return a < b ? a : b; }

template <int D>
SIGHTLANE_INLINE WallBox box_of(const Walls<D>& walls, std::uint32_t wall) noexcept {
    WallBox box{};
    for (int axis = 0; axis < D; ++axis) {
        const float a = walls.coordinate(wall, 0, axis);
        const float b = walls.coordinate(wall, 1, axis);
        const float c = walls.coordinate(wall, D - 1, axis);
        box.sides[axis] = lesser(lesser(a, b), c);
        box.sides[4 + axis] = lesser(lesser(-a, -b), -c);
    }
    return box;
}

SIGHTLANE_INLINE WallBox joined(const WallBox& a, const WallBox& b) noexcept {
    WallBox box;
    for (int side = 0; side < 8; ++side)
        box.sides[side] = lesser(a.sides[side], b.sides[side]);
    return box;
}

/// In doubles, like the two below, which no box overflows.
SIGHTLANE_INLINE double extent_of(const WallBox& box, int axis) noexcept {
    return -(double{box.sides[axis]} + double{box.sides[4 + axis]});
}

template <int D>
SIGHTLANE_INLINE double girth_of(const WallBox& box) noexcept {
    const double flat = extent_of(box, 0) + extent_of(box, 1);
    return D == 2 ? flat : flat + extent_of(box, 2);
}

/// Half the perimeter or the surface, to which the chance that a ray touches the box is proportional.
template <int D>
SIGHTLANE_INLINE double exposure_of(const WallBox& box) noexcept {
    return D == 2 ? girth_of<2>(box)
                  : extent_of(box, 0) * extent_of(box, 1) + girth_of<2>(box) * extent_of(box, 2);
}

} // namespace sightlane::occlusion
