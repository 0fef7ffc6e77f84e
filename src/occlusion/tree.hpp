// The tree of boxes inside a `SegmentOccluder` or a `MeshOccluder`.
#pragma once

#include "src/occlusion/tree_walls.hpp"

#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane::occlusion {

/// What the two kinds do alike. An owner with no state is an empty level.
template <int D>
struct WallTree {
    /// False for null arrays too.
    static bool are_finite(VecView<D> points) noexcept;

    static Status set(detail::Owner& owner, const Walls<D>& walls) noexcept;
    static Status set_enabled(detail::Owner& owner, std::size_t first, std::size_t count,
                              bool enabled) noexcept;
    static bool enabled(const detail::Owner& owner, std::size_t wall) noexcept;
    static std::size_t size(const detail::Owner& owner) noexcept;
    static Occluder<D> occluder(const detail::Owner& owner) noexcept;
};

extern template struct WallTree<2>;
extern template struct WallTree<3>;

} // namespace sightlane::occlusion
