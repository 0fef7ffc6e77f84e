// The tree of boxes inside a `SegmentOccluder` or a `MeshOccluder`.
#pragma once

#include "src/walls/tree/tree_walls.hpp"

#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane::walls {

/// What the two kinds do alike. An owner with no state is an empty level.
template <int D>
struct WallTree {
    /// An empty view may have null arrays.
    static bool has_null_array(VecView<D> points) noexcept;
    /// The index of the first point with a NaN or an infinity, or else `points.size()`.
    static std::size_t first_not_finite(VecView<D> points) noexcept;

    static Status set(detail::Owner& owner, const Walls<D>& walls) noexcept;
    static Status set_enabled(detail::Owner& owner, std::size_t first, std::size_t count,
                              bool enabled) noexcept;
    static bool enabled(const detail::Owner& owner, std::size_t wall) noexcept;
    static std::size_t size(const detail::Owner& owner) noexcept;
    static Occluder<D> occluder(const detail::Owner& owner) noexcept;

    /// The box of all the walls, enabled or not, as far as it is within 1e30. False if there are none.
    static bool bounds(const detail::Owner& owner, float* centre, float* half) noexcept;

    /// For an instance, whose rays have been raised in the world. `owner` points at a `detail::Owner`. Each
    /// hit comes in with the fraction to beat or to tie.
    static void block_as_given(const void* owner, const kernels::Fans& rays) noexcept;
    static void cast_as_given(const void* owner, const kernels::TreeCasts& casts,
                              kernels::Hit* hits) noexcept;
};

extern template struct WallTree<2>;
extern template struct WallTree<3>;

} // namespace sightlane::walls
