// Walls in 3D that are triangles.
#pragma once

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// A point on a floor or a ramp counts as above it: it is seen from above, and hidden from below. For that,
/// each end of a ray is first raised along the up axis by the greater of these, which in metres is at most
/// 1 mm within 1 km of the origin:
///  - 2^-20 of that end's largest coordinate;
///  - 2^-15 of the ray's length along its longest axis, up to 2^-10 of a unit.
///
/// The level plays no part in that. So a stray vertex spoils nothing, and two meshes that meet exactly are
/// watertight together. The lift may fall short of a point's rounding on a slope of over 84 degrees, or near
/// the origin on a sloped triangle that is over 500 times as wide as the ray is long, or over 30,000 units.
///
/// A triangle then blocks a ray whose ends are strictly on opposite sides of its plane, and which touches it,
/// edges and corners included. That test is exact for floats of any size; under flush-to-zero, subnormal
/// coordinates are excluded. A triangle has two sides, and a closed mesh has no inside. It blocks nothing if
/// a raised end lies on it, if it lies along the raised ray, or if it has no area.
///
/// Only floors have a known side. A point on a ceiling is above it, and a point exactly on an upright wall
/// sees both sides, so keep eyes a little away from those.
///
/// It is moved but not copied. It holds about 85 bytes a triangle, and 175 while `set` runs. A level that
/// replaces another, or has at most 1,024 triangles, is taken to move: it holds about 250 bytes a triangle,
/// so that setting as many again each frame does not allocate. Long slanted triangles whose boxes overlap are
/// held in slices, each of which takes the memory and the time in `set` of one more. That adds at most 31 for
/// each triangle and 2^18 in all, and a level with no more triangles than an earlier one gets only the room
/// that is there. Memory is given back only when the object is destroyed or assigned to. A query never
/// allocates, and takes up to 40 KB of stack.
class MeshOccluder {
public:
    static constexpr std::size_t max_size = std::size_t{1} << 24;

    MeshOccluder() noexcept = default;
    explicit MeshOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the level with a triangle for each three `indices` into `vertices`, wound either way and all
    /// enabled, in n log n time. `up` is the world's up axis. A count of indices that is not a multiple of
    /// three is `size_mismatch`. Vertices with no indices, an index out of range, a vertex that is not finite
    /// (used or not), a null array, an `up` that is neither axis, more than `max_size` triangles or 2^32 or
    /// more vertices is `invalid_argument`. After any failure, `out_of_memory` too, the old level stays.
    Status set(Vec3View vertices, std::span<const std::uint32_t> indices, UpAxis up = UpAxis::y) noexcept;

    // A template loses a tie between overloads, so `set({}, {})` is not ambiguous.
    /// As `set` with 32-bit indices, for indices of 16 bits.
    template <class = void>
    Status set(Vec3View vertices, std::span<const std::uint16_t> indices, UpAxis up = UpAxis::y) noexcept {
        return set_16_bit(vertices, indices, up);
    }

    /// As `set`, for a mesh with no indices: each three `vertices` are a triangle. A count of vertices that
    /// is not a multiple of three is `size_mismatch`.
    Status set_triangles(Vec3View vertices, UpAxis up = UpAxis::y) noexcept;

    /// Opens or shuts a door: a triangle that is not enabled blocks nothing. It takes time in proportion to
    /// `count` and its slices, and never allocates. A range that goes past `size()` is `invalid_argument`.
    Status set_enabled(std::size_t first, std::size_t count, bool enabled) noexcept;

    /// False for an index out of range.
    [[nodiscard]] bool enabled(std::size_t triangle) const noexcept;

    /// How many triangles there are, enabled or not.
    [[nodiscard]] std::size_t size() const noexcept;

    /// The result points at this object, and follows its later changes.
    operator Occluder3() const& noexcept;
    operator Occluder3() const&& = delete;

private:
    Status set_16_bit(Vec3View vertices, std::span<const std::uint16_t> indices, UpAxis up) noexcept;

    detail::Owner owner_;
};

} // namespace sightlane
