// What `ShapeOccluder::set` refuses.
#pragma once

#include <sightlane/shapes.hpp>

#include <optional>

namespace sightlane::walls {

/// What the checks find out.
struct CheckedShapes {
    std::size_t count = 0;
    bool kind_each = false; ///< Shape i has kind i.
    std::optional<UpAxis> up;
};

inline const Vec2In& turn_of(const Placements2& placements) noexcept { return placements.forward; }
inline const QuatIn& turn_of(const Placements3& placements) noexcept { return placements.rotation; }

/// The context of an instance's walls as an occluder.
template <int D>
const detail::Owner& walls_of(const Shape<D>& instance) noexcept {
    return *static_cast<const detail::Owner*>(static_cast<Occluder<D>>(*instance.walls).context);
}

template <int D>
Status check_shapes(std::span<const Shape<D>> kinds, const Placements<D>& placements,
                    CheckedShapes& checked) noexcept;

} // namespace sightlane::walls
