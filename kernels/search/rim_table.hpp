// What src/ knows of the kernel that finds the points on a target's rim.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/search/column.hpp"

#include <cstdint>

namespace sightlane::kernels {

/// A rim has a point for each dimension: one on either side, and in 3D one on top.
constexpr int most_rim_points = 3;

/// Some pairs of an observer and a target that is in its view. The arrays by pair are padded, and the padding
/// of `observer` names an observer too.
struct RimCall {
    Column<float> eye, forward, cone, vertical_fov_degrees, up;
    bool z_is_up; ///< For an `up` that is zero or not finite. Otherwise y is.

    std::size_t count;
    const std::uint32_t* observer;
    const float* centre[3];
    const float* radius;

    float* point[most_rim_points][3];
    /// Their words arrive as zeros, and get a bit for each point that is finite and in the observer's view.
    /// Bits may be set after the last pair, in its word.
    std::uint64_t* in_view[most_rim_points];
};

struct RimKernels {
    void (*find_points[2])(const RimCall& call); ///< By dimension less 2.
};

SIGHTLANE_DECLARE_TABLES(RimKernels, rim_tables, exact);

} // namespace sightlane::kernels
