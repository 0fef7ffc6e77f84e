// Occluders between C and C++. The two test functions differ in type, so each is called through an adapter.
#pragma once

#include "src/c_api/convert.hpp"
#include "src/walls/cast/built_in.hpp"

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

template <int D>
void test_built_in(void* context, const CRayBlock<D>* rays, SlMaskSpan clear) noexcept {
    const RayBlock<D> block{to_cpp(rays->from), to_cpp(rays->to), to_cpp(rays->observer),
                            to_cpp(rays->target)};
    walls::test_built_in<D>(context, block, to_cpp(clear));
}

template <int D, class BuiltIn>
COccluder<D> as_occluder(const BuiltIn& built_in) noexcept {
    return {test_built_in<D>, Occluder<D>(built_in).context};
}

/// A built-in kind becomes itself again, so that it is given fans.
template <int D>
Occluder<D> entry_of(const COccluder<D>& entry) noexcept {
    if (entry.test == test_built_in<D>)
        return {walls::test_built_in<D>, entry.context};
    return {test_in_c<D>, const_cast<COccluder<D>*>(&entry)};
}

/// The result points into the C array.
template <int D>
std::optional<Occluders<D>> list_of(const COccluder<D>* entries, std::size_t size) noexcept {
    if (size > max_occluders)
        return refuse_to_read("occluders.size is over SL_MAX_OCCLUDERS; join some of them in one test");
    if (entries == nullptr && size != 0)
        return refuse_to_read("occluders.data is null, but its size is not 0; point it at your array");
    Occluders<D> list;
    for (std::size_t i = 0; i < size; ++i) {
        if (entries[i].test == nullptr)
            return refuse_to_read(
                "occluders.data holds a null test; give a function, or create the walls before as_occluder",
                i);
        if (list.add(entry_of<D>(entries[i])) != Status::ok)
            return std::nullopt;
    }
    return list;
}

inline std::optional<Occluders2> read(SlOccluders2 list) noexcept { return list_of<2>(list.data, list.size); }
inline std::optional<Occluders3> read(SlOccluders3 list) noexcept { return list_of<3>(list.data, list.size); }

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
