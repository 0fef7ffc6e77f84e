// Ground that hides what is behind it: a height map.
#pragma once

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// The most that the ground may be above or below zero.
inline constexpr float max_terrain_height = 1e37F;

/// A height at each of a grid's `width * height` points, so the ground spans `width - 1` by `height - 1`
/// cells. Heights are world coordinates along the up axis. They are kept as the floats given, with no loss of
/// resolution. All is clear outside the grid, and a grid with no cell blocks nothing.
///
/// A ray is blocked when it is under the ground where it crosses a grid line, or when an end is under all
/// four corners of its cell. Heights are linear along each line, and a cell's diagonal plays no part. An end
/// on a line crosses it, and a ray along one does not. Level with the ground is not under it, so flat ground
/// never hides what stands on it. A point placed on a slope may round to either side: lift eyes and targets.
///
/// These steps make it symmetric, and the same on every CPU:
///  1. An end outside the grid, or higher than 1e38, is pulled in along the ray, in doubles.
///  2. End 0 is the lower one; on a tie, the one with the lesser place along the grid's x, then its y.
///  3. With the ends' places u across a line and v along it, and their heights h, the ray crosses line k at
///     `t = (k - u0) / (u1 - u0)`, `v = v0 + t * (v1 - v0)` and `h = h0 + t * (h1 - h0)`.
///  4. The ground there is `a + (v - floor(v)) * (b - a)`, from the heights at `floor(v)` and the next point.
/// Steps 3 and 4 are in floats, with nothing fused.
///
/// It is moved but not copied. It holds about 8 bytes a point, more for a grid under 100 points a side.
class TerrainOccluder {
public:
    TerrainOccluder() noexcept = default;
    explicit TerrainOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the ground. `heights` has a float for each point, row by row. It allocates only for a level
    /// that needs more memory than any before it. A grid that is not valid, a null array, or a height that is
    /// NaN or beyond `max_terrain_height` is `invalid_argument`, and any length but `width * height` is
    /// `size_mismatch`.
    Status set(const GroundGrid& grid, std::span<const float> heights) noexcept;

    /// Moves one point, in constant time and with no allocation. `invalid_argument` off the grid, or for a
    /// height that `set` refuses.
    Status set_height(std::uint32_t x, std::uint32_t y, float height) noexcept;

    /// That of the last successful `set`, and empty before it.
    [[nodiscard]] GroundGrid grid() const noexcept;

    /// 0 off the grid.
    [[nodiscard]] float height(std::uint32_t x, std::uint32_t y) const noexcept;

    /// The result points at this object, and follows its changes.
    operator Occluder3() const& noexcept;
    operator Occluder3() const&& = delete;

private:
    detail::Owner owner_;
};

} // namespace sightlane
