// A game's walls as the builder reads them, and their boxes.
#pragma once

#include "kernels/isa/compiler.hpp"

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

/// The low sides, then the high sides negated, so that joining two boxes is one or two vector minimums.
template <int D>
struct alignas(16) Bounds {
    static constexpr int half = D == 2 ? 2 : 4;
    float sides[std::size_t{2 * half}];

    [[nodiscard]] static SIGHTLANE_INLINE Bounds empty() noexcept {
        constexpr float infinity = std::numeric_limits<float>::infinity();
        Bounds bounds;
        for (float& side : bounds.sides)
            side = infinity;
        return bounds;
    }

    [[nodiscard]] static SIGHTLANE_INLINE Bounds of(const Walls<D>& walls, std::uint32_t wall) noexcept {
        Bounds bounds = empty();
        for (int corner = 0; corner < D; ++corner) {
            Bounds point{};
            for (int axis = 0; axis < D; ++axis) {
                point.sides[axis] = walls.coordinate(wall, corner, axis);
                point.sides[half + axis] = -point.sides[axis];
            }
            bounds.join(point);
        }
        return bounds;
    }

    SIGHTLANE_INLINE void join(const Bounds& other) noexcept {
        // Left as a loop, this is vectorised; GCC would otherwise unroll it first, and then not.
        SIGHTLANE_UNROLL(1)
        for (int i = 0; i < 2 * half; ++i)
            sides[i] = sides[i] < other.sides[i] ? sides[i] : other.sides[i];
    }

    [[nodiscard]] SIGHTLANE_INLINE float low(int axis) const noexcept { return sides[axis]; }
    [[nodiscard]] SIGHTLANE_INLINE float high(int axis) const noexcept { return -sides[half + axis]; }
    [[nodiscard]] SIGHTLANE_INLINE float centre(int axis) const noexcept {
        return low(axis) * 0.5F + high(axis) * 0.5F;
    }

    /// In doubles, like the two below, which no box overflows.
    [[nodiscard]] SIGHTLANE_INLINE double extent(int axis) const noexcept {
        return double{high(axis)} - double{low(axis)};
    }

    [[nodiscard]] SIGHTLANE_INLINE double girth() const noexcept {
        return D == 2 ? extent(0) + extent(1) : extent(0) + extent(1) + extent(D - 1);
    }

    /// Half the perimeter or the surface, to which the chance that a ray touches the box is proportional.
    [[nodiscard]] SIGHTLANE_INLINE double exposure() const noexcept {
        return D == 2 ? girth() : extent(0) * extent(1) + (extent(0) + extent(1)) * extent(D - 1);
    }
};

} // namespace sightlane::occlusion
