// The edges of beams, as quotients of whole numbers, so that every decision about them is exact on the
// largest grid. Floats only give estimates, which the remainder corrects.
#pragma once

#include "kernels/math/integers.hpp"
#include "kernels/math/lookups.hpp"

namespace sightlane::kernels {
namespace {

/// The slope x / y is `run / rise`. Both are at most `slope_scale`, so that a product of two fits 31 bits.
/// That of a wall's corner counts half tiles, and leaves out the margin of the tile rule.
struct WholeSlope {
    int run, rise;

    /// In one word, for a run of -1 or more.
    SIGHTLANE_INLINE std::uint32_t packed() const {
        return static_cast<std::uint32_t>(run + 1) << 16 | static_cast<std::uint32_t>(rise);
    }
};

/// Above the 40,001 of the farthest corner of the largest grid.
constexpr int slope_scale = 46'000;

/// These lie outside the quadrant, and nearer to its axes than any corner.
constexpr WholeSlope before_y_axis{-1, slope_scale}, along_x_axis{slope_scale, 1};

/// A `WholeSlope` in each lane.
struct Slopes {
    Int run, rise;

    SIGHTLANE_INLINE static Slopes unpack(Int packed) { return {(packed >> 16) - 1U, packed & 0xffffU}; }
    SIGHTLANE_INLINE Int packed() const { return (run + 1U) << 16 | rise; }
    SIGHTLANE_INLINE Bool below(Slopes other) const {
        return less_signed(times(run, other.rise), times(other.run, rise));
    }
};

/// Where an edge of a beam crosses a row. From these two x on, tiles are past the edge.
struct EdgeInRow {
    Int centre;  ///< For the beam's holding their centres.
    Int touched; ///< For its coming within the margin of them.
};

/// The edge is a wall's corner. If walls are `grown`, it moves into the beam by the margin of 1/256, and the
/// beam holds it. Otherwise it stays, and the beam leaves it out. The x are exact from 0 to 2^20, and a
/// larger one is off the grid anyway.
template <bool is_high, bool grown>
SIGHTLANE_INLINE EdgeInRow edge_in_row(Slopes corner, Int y) {
    constexpr std::uint32_t inwards = is_high ? ~0U : 1U;
    Int run = grown ? (corner.run << 7) + inwards : corner.run;
    Int rise = grown ? (corner.rise << 7) - inwards : corner.rise;
    Float slope = to_float(run) / to_float(rise), row = to_float(y);
    // The least x with `x * rise >= bound`, from about `bound / rise + 1/2`. The products may overflow, but
    // their difference is small.
    const auto first_from = [&](Int bound, Float estimate) {
        Int nearest = truncate(estimate);
        return nearest + ((times(nearest, rise) - bound) >> 31);
    };
    // A tile meets the edge when `x * rise` is less than `(run + rise) * h` from `run * y`.
    constexpr float h = grown ? 0.5F + 1.0F / 256 : 0.5F;
    Int middle = times(run, y), reach = (run + rise) >> 1;
    if constexpr (grown)
        reach = reach + (reach >> 7);
    return {first_from(is_high == grown ? middle + 1U : middle, slope * row + 0.5F),
            is_high ? first_from(middle + reach, slope * (row + h) + 1.0F)
                    : first_from(middle - reach + 1U, slope * (row - h))};
}

} // namespace
} // namespace sightlane::kernels
