// A game's walls as the builder reads them, and their boxes.
#pragma once

#include "kernels/walls/tree/tree_table.hpp"

#include <sightlane/ground_grid.hpp>

#include <limits>

namespace sightlane::walls {

/// The vertex at each corner of a mesh. With neither array, the corners are the vertices in order.
struct CornerIndices {
    const std::uint32_t* of_32_bits = nullptr;
    const std::uint16_t* of_16_bits = nullptr;

    [[nodiscard]] std::uint32_t operator[](std::uint32_t corner) const noexcept {
        if (of_32_bits != nullptr)
            return of_32_bits[corner];
        return of_16_bits != nullptr ? of_16_bits[corner] : corner;
    }
};

/// A wall has D corners. They are finite, and the indices are in range.
template <int D>
struct Walls {
    std::uint32_t count;
    const float* const* arrays[std::size_t{D}]; ///< For each corner, an array for each axis.
    CornerIndices indices = {};                 ///< Segments ignore these two.
    UpAxis up = UpAxis::y;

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

using kernels::Reference;
using kernels::WallBin;
using kernels::WallBox;

constexpr float infinite_side = std::numeric_limits<float>::infinity();
constexpr WallBin no_walls{
    {{infinite_side, infinite_side, infinite_side, 0, infinite_side, infinite_side, infinite_side, 0}}, 0};

SIGHTLANE_INLINE float low_side(const WallBox& box, int axis) noexcept { return box.sides[axis]; }
SIGHTLANE_INLINE float high_side(const WallBox& box, int axis) noexcept { return -box.sides[4 + axis]; }

/// In doubles, like those below, which no box overflows.
SIGHTLANE_INLINE double extent(const WallBox& box, int axis) noexcept {
    return -(double{box.sides[axis]} + double{box.sides[4 + axis]});
}

template <int D>
SIGHTLANE_INLINE double extent_sum(const WallBox& box) noexcept {
    return D == 2 ? extent(box, 0) + extent(box, 1) : extent(box, 0) + extent(box, 1) + extent(box, 2);
}

/// The area of a rectangle, or half the surface of a box.
template <int D>
SIGHTLANE_INLINE double face_area(const WallBox& box) noexcept {
    const double front = extent(box, 0) * extent(box, 1);
    return D == 2 ? front : front + extent_sum<2>(box) * extent(box, 2);
}

/// Half the perimeter or the surface, to which the chance that a ray touches the box is proportional.
template <int D>
SIGHTLANE_INLINE double half_surface(const WallBox& box) noexcept {
    return D == 2 ? extent_sum<2>(box) : face_area<3>(box);
}

} // namespace sightlane::walls
