// Occluders between C and C++. The two test functions differ in type, so each is called through an adapter.
#pragma once

#include "src/c_api/convert.hpp"

namespace sightlane::c_api {

static_assert(SL_MAX_BLOCK_RAYS == max_block_rays && SL_MAX_OCCLUDERS == max_occluders);
static_assert(SL_MAX_GRID_SIDE == max_grid_side && SL_UP_AXIS_Z == static_cast<int>(UpAxis::z));

template <int D>
using CRayBlock = std::conditional_t<D == 2, SlRayBlock2, SlRayBlock3>;
template <int D>
using COccluder = std::conditional_t<D == 2, SlOccluder2, SlOccluder3>;

template <int D>
void test_in_c(void* context, const RayBlock<D>& rays, MaskSpan clear) noexcept {
    const auto& occluder = *static_cast<const COccluder<D>*>(context);
    const CRayBlock<D> block{to_c(rays.from), to_c(rays.to), to_c(rays.observer), to_c(rays.target)};
    occluder.test(occluder.context, &block, to_c(clear));
}

template <int D, class BuiltIn>
void test_built_in(void* context, const CRayBlock<D>* rays, SlMaskSpan clear) noexcept {
    const Occluder<D> occluder = *static_cast<const BuiltIn*>(context);
    const RayBlock<D> block{to_cpp(rays->from), to_cpp(rays->to), to_cpp(rays->observer),
                            to_cpp(rays->target)};
    occluder.test(occluder.context, block, to_cpp(clear));
}

template <int D, class BuiltIn>
COccluder<D> as_occluder(const BuiltIn& walls) noexcept {
    return {test_built_in<D, BuiltIn>, const_cast<BuiltIn*>(&walls)};
}

/// The result points into the C array. A list that C++ cannot hold becomes one that it refuses.
template <int D>
Occluders<D> list_of(const COccluder<D>* entries, std::size_t size) noexcept {
    Occluders<D> list;
    for (std::size_t i = 0; i < size; ++i)
        if (entries == nullptr || size > max_occluders || entries[i].test == nullptr ||
            list.add({test_in_c<D>, const_cast<COccluder<D>*>(&entries[i])}) != Status::ok)
            return Occluder<D>{};
    return list;
}

inline Occluders2 to_cpp(SlOccluders2 list) noexcept { return list_of<2>(list.data, list.size); }
inline Occluders3 to_cpp(SlOccluders3 list) noexcept { return list_of<3>(list.data, list.size); }

// Only a struct's default crosses this way, and that is empty.
inline SlOccluders2 to_c(const Occluders2& /*empty*/) noexcept { return {}; }
inline SlOccluders3 to_c(const Occluders3& /*empty*/) noexcept { return {}; }

inline GroundGrid to_cpp(const SlGroundGrid& grid) noexcept {
    return {grid.width, grid.height, grid.cell_size, to_cpp(grid.origin), static_cast<UpAxis>(grid.up)};
}

inline SlGroundGrid to_c(const GroundGrid& grid) noexcept {
    return {grid.width, grid.height, grid.cell_size, to_c(grid.origin), static_cast<SlUpAxis>(grid.up)};
}

} // namespace sightlane::c_api
