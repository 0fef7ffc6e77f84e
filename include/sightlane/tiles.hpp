// Walls made of square tiles.
#pragma once

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// A grid of tiles, each open or solid. In 3D a solid tile is a column of endless height. Tile (x, y) is the
/// square from place (x, y) to (x + 1, y + 1), and all is open outside the grid.
///
/// A ray is blocked when it touches a solid tile, corners included, so a diagonal gap blocks. The two tiles
/// that hold its ends never block: a turret or a door on a solid tile sees and is seen.
///
/// Each end is first moved from its place on the grid to the nearest 1/256 of a tile (ties to even) that is
/// strictly inside the tile that holds it (`floor`). The test is exact for the ends so moved. An end more
/// than 2^20 tiles from the origin along an axis is pulled in along the ray before that.
///
/// It is moved but not copied. It holds about a byte a tile, more for a grid under 100 tiles a side.
class TileOccluder {
public:
    TileOccluder() noexcept = default;
    explicit TileOccluder(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the level. `solid` has a byte for each tile, row by row, and any but 0 is solid. It allocates
    /// only for a level that needs more memory than any before it. A grid that is not valid or a null array
    /// is `invalid_argument`, and any length but `width * height` is `size_mismatch`.
    Status set(const GroundGrid& grid, std::span<const std::uint8_t> solid) noexcept;

    /// Opens or shuts one tile, in constant time and with no allocation. `invalid_argument` off the grid.
    Status set_tile(std::uint32_t x, std::uint32_t y, bool solid) noexcept;

    /// That of the last successful `set`, and empty before it.
    [[nodiscard]] GroundGrid grid() const noexcept;

    /// False off the grid.
    [[nodiscard]] bool solid(std::uint32_t x, std::uint32_t y) const noexcept;

    /// Whether each position stands on a solid tile: where a unit may not step. One that is off the grid or
    /// not finite does not. In 3D its height is not read.
    Status solid_at(const Vec2In& position, MaskSpan mask) const noexcept;
    Status solid_at(const Vec3In& position, MaskSpan mask) const noexcept;

    /// The result points at this object, and follows its changes.
    operator Occluder2() const& noexcept;
    operator Occluder3() const& noexcept;
    operator Occluder2() const&& = delete;
    operator Occluder3() const&& = delete;

private:
    friend struct TileAccess;

    detail::Owner owner_;
};

} // namespace sightlane
