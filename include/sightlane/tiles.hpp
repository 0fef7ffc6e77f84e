// Walls made of square tiles.
#pragma once

#include <sightlane/ground_grid.hpp>
#include <sightlane/occlusion.hpp>
#include <sightlane/owner.hpp>

namespace sightlane {

/// A grid of tiles, each open or solid. In 3D a solid tile is a column of endless height. Tile (x, y) is the
/// square from place (x, y) to (x + 1, y + 1), and all is open outside the grid.
///
/// A ray is blocked when it passes less than 1/256 of a tile from a solid tile, along both axes. So a
/// diagonal gap blocks, and no ray slips between a tile and a door of segments or triangles that only just
/// meets it. The two tiles that its ends belong to never block: a turret or a door on a solid tile sees and
/// is seen. The centre of tile (x, y) is at place (x + 0.5, y + 0.5).
///
/// An end belongs to the tile that holds it (`floor`), unless it is on a wall's face: in a solid tile, and
/// within 1/512 of an open one along both axes. Then it belongs to the open one, so a unit that stands
/// against a wall or in a corner does not see through it. Of several, it takes the neighbour along x, then
/// along y, then the diagonal one; at a wall's outer corner, one on the grid comes first. In a diagonal gap,
/// where just two open tiles meet at a corner, it stays.
///
/// Each end is first moved from its place on the grid to the nearest 1/256 of a tile (ties to even) that is
/// strictly inside the tile that it belongs to. The test is exact for the ends so moved, and the same both
/// ways. An end more than 2^20 tiles from the origin along an axis is pulled in along the ray before that.
///
/// A target with a radius that is centred in a solid tile is a building, and a box of tiles around its centre
/// does not hide it. Along each axis, the box takes the tiles whose centres lie within 0.707 radii, and stops
/// before an open tile or a wall. A wall is still solid one radius to the left or right, and its mirror image
/// about the centre is open.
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

    /// Whether each position belongs to a solid tile, as a ray's end would: where a unit may not step. One
    /// that is on a wall's face, off the grid or not finite does not. In 3D its height is not read.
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
