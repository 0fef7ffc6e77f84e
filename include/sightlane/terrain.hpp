// Ground that hides what is behind it: a height map.
#pragma once

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// The most that the ground may be above or below zero.
inline constexpr float max_terrain_height = 1e37F;

/// Which diagonal cuts each cell into two triangles.
enum class CellSplit {
    rising,  ///< From (x, y) to (x + 1, y + 1), as in Unity, Unreal and Jolt.
    falling, ///< From (x + 1, y) to (x, y + 1), as in Godot, Bullet and three.js.
};

/// A height at each of a grid's `width * height` points, so the ground spans `width - 1` by `height - 1`
/// cells. Each cell is two flat triangles. Heights are world coordinates along the up axis, and are kept as
/// the floats given. All is clear outside the grid, and a grid with no cell blocks nothing.
///
/// A ray is blocked when any part of it is under the ground, so there are no caves. The answer is symmetric,
/// and the same on every CPU. Only a ray that grazes the ground within rounding may go either way.
///
/// Feet on the ground are seen, whether your game finds their height by either split or bilinearly:
///  - An end between the two splits' surfaces stands on the ground. So does one under both by no more than
///    `(largest * (1 + slope) + |height|) / 2^20`, which is 1 mm on flat ground that reaches 1 km from zero.
///    A deeper end is buried, and blocks its ray.
///  - An end that is not buried is first raised, if need be, until it clears the ground by
///    `(largest * slope / 2 + |height|) / 2^20`.
///
/// `largest` is the grid's largest horizontal coordinate. `height` and `slope` are the ground's at the end,
/// and the slope counts up to 255. So one stray height affects only the cells that touch it.
///
/// It is moved but not copied. It holds about 8 bytes a point, more for a grid under 100 points a side.
class TerrainOccluder {
public:
    TerrainOccluder() noexcept = default;
    explicit TerrainOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the ground. `heights` has a float for each point, row by row. It allocates only for a level
    /// that needs more memory than any before it. A grid or split that is not valid, a null array, or a
    /// height that is NaN or beyond `max_terrain_height` is `invalid_argument`, and any length but
    /// `width * height` is `size_mismatch`.
    Status set(const GroundGrid& grid, std::span<const float> heights,
               CellSplit split = CellSplit::rising) noexcept;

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
