// Walls in 3D that are triangles.
#pragma once

#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// A triangle blocks a ray whose ends are strictly on opposite sides of its plane, and which touches it,
/// edges and corners included. So a triangle has two sides, and a closed mesh has no inside. It blocks
/// nothing if an end of the ray lies on it, if it lies along the ray, or if it has no area. The answer is
/// exact for the floats given, with no epsilon, unit or limit of size; under flush-to-zero, subnormal
/// coordinates are excluded. A point placed on a slope is rounded to one side of it, so lift eyes and targets
/// off surfaces.
///
/// It is moved but not copied. It holds about 80 bytes a triangle, and 170 while `set` runs. A level that
/// replaces another, or has at most 1,024 triangles, is taken to move: it holds about 240 bytes a triangle,
/// so that setting as many again each frame does not allocate. Memory is given back only when the object is
/// destroyed or assigned to. A query never allocates, and takes up to 40 KB of stack.
class MeshOccluder {
public:
    static constexpr std::size_t max_size = std::size_t{1} << 24;

    MeshOccluder() noexcept = default;
    explicit MeshOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the level with a triangle for each three `indices` into `vertices`, wound either way and all
    /// enabled, in n log n time. A count of indices that is not a multiple of three is `size_mismatch`. An
    /// index out of range, a vertex that is not finite (used or not), a null array, more than `max_size`
    /// triangles or 2^32 or more vertices is `invalid_argument`. After any failure, `out_of_memory` too, the
    /// old level stays.
    Status set(Vec3View vertices, std::span<const std::uint32_t> indices) noexcept;

    /// Opens or shuts a door: a triangle that is not enabled blocks nothing. It takes time in proportion to
    /// `count` and never allocates. A range that goes past `size()` is `invalid_argument`.
    Status set_enabled(std::size_t first, std::size_t count, bool enabled) noexcept;

    /// False for an index out of range.
    [[nodiscard]] bool enabled(std::size_t triangle) const noexcept;

    /// How many triangles there are, enabled or not.
    [[nodiscard]] std::size_t size() const noexcept;

    /// The result points at this object, and follows its later changes.
    operator Occluder3() const& noexcept;
    operator Occluder3() const&& = delete;

private:
    detail::Owner owner_;
};

} // namespace sightlane
