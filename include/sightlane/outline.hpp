// A vision cone as the walls cut it, to draw.
#pragma once

#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

template <int D>
struct OutlineOptions;

template <>
struct OutlineOptions<2> {
    /// How far the outline may be from the true one, in units of the world. 0 stands for 1/256 of each cone's
    /// range, and more than 1/8 of it counts as 1/8. The time grows with the range over this, which may be at
    /// most 65,536. Far from the origin, the error also grows by a few float steps.
    float tolerance = 0;
    Uint32In sees_through = 0U; ///< As in `Observers`.
};

template <>
struct OutlineOptions<3> {
    float tolerance = 0;        ///< As in 2D.
    Uint32In sees_through = 0U; ///< As in 2D.
    /// The outline lies in the plane through the eye that is square to this. It has any length, and zero
    /// gives no outline. Unset, it is the built-in walls' up axis, or y if there are none.
    Vec3In up = Vec3In::unset({0.0F, 1.0F, 0.0F});
};

/// The outlines of what many observers see. Each follows its cone's angle, range and near radius, and stops
/// where sight does: at a solid wall, or in smoke that is thick enough. Corners are sharp, and a straight
/// wall is one edge. A shadow or a gap that is narrower than the tolerance may be missed.
///
/// It stops at the surface of a solid tile or shape, though a target inside that one would be seen. In 3D it
/// is the cone's section with a level plane, so it narrows as `forward` tilts.
///
/// It is moved but not copied. It owns two results, which it fills in turn, and its scratch memory. It
/// allocates only to grow them.
template <int D>
class ViewOutline {
public:
    ViewOutline() noexcept = default;
    explicit ViewOutline(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the result. Each input is one value or one for each observer; if all are single, there is one
    /// observer. Arrays of different lengths are `size_mismatch`. A callback among the occluders, a range
    /// that is unlimited, a tolerance that is negative, NaN or too fine, a null array, an invalid cone or
    /// built-in kinds with different up axes is `invalid_argument`. After any failure the last result stays.
    Status update(const VecIn<D>& eye, const VecIn<D>& forward, const ConeIn& cone,
                  const Occluders<D>& occluders, const OutlineOptions<D>& options = {}) noexcept;

    /// A fan of triangles: the eye, and then the points of the outline in order. They turn from +x towards
    /// +y, or in 3D the same way about `up` as x does towards y about z. An outline that goes all round ends
    /// on its first point.
    ///
    /// It is valid until the next successful update. It is empty for an index out of range, and for an
    /// observer that sees nothing in the plane or has an input that is not finite.
    [[nodiscard]] std::span<const Vec<D>> points_of(std::size_t observer) const noexcept;

    /// How many observers the last successful update was given.
    [[nodiscard]] std::size_t observer_count() const noexcept;

private:
    detail::Owner owner_;
};

extern template class ViewOutline<2>;
extern template class ViewOutline<3>;

using OutlineOptions2 = OutlineOptions<2>;
using OutlineOptions3 = OutlineOptions<3>;
using ViewOutline2 = ViewOutline<2>;
using ViewOutline3 = ViewOutline<3>;

} // namespace sightlane
