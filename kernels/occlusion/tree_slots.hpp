// The slots of a node or a leaf, on lanes of any width.
#pragma once

#include "kernels/math/vec.hpp"
#include "kernels/occlusion/tree_table.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_slots(const float* from) {
    if constexpr (lane_count > tree_width)
        return load_first(from, tree_width);
    else
        return load(from);
}

SIGHTLANE_INLINE void store_slots(float* to, Float values) {
    if constexpr (lane_count > tree_width)
        store_first(to, values, tree_width);
    else
        store(to, values);
}

/// Calls `visit(first slot)` for each vector that the slots take.
template <class Visit>
SIGHTLANE_INLINE void for_slots(Visit visit) {
    SIGHTLANE_UNROLL(8)
    for (std::size_t slot = 0; slot < tree_width; slot += lane_count)
        visit(slot);
}

/// The bits of the vector that starts at `slot`, in their places among all the slots.
SIGHTLANE_INLINE std::uint32_t slot_bits(Bool lanes, std::size_t slot) {
    if constexpr (lane_count > tree_width)
        return to_bits(lanes) & all_slots;
    else
        return to_bits(lanes) << slot;
}

/// One value for each ray and axis.
template <int D>
struct RayVectors {
    alignas(64) float axes[std::size_t{D}][max_rays];

    SIGHTLANE_INLINE void set(std::size_t first_ray, Vec<D> values) {
        SIGHTLANE_UNROLL(3)
        for (int axis = 0; axis < D; ++axis)
            store(axes[axis] + first_ray, values[axis]);
    }

    SIGHTLANE_INLINE Vec<D> in_every_lane(std::size_t ray) const {
        return each<D>([&](int axis) { return Float(axes[axis][ray]); });
    }
};

template <int D>
SIGHTLANE_INLINE Float largest_magnitude(Vec<D> v) {
    return fold<D>(abs(v[0]), [&](Float most, int axis) { return max(abs(v[axis]), most); });
}

} // namespace
} // namespace sightlane::kernels
