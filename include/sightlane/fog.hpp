// Fog of war: which tiles any of many viewers sees.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/tiles.hpp>

#include <optional>

namespace sightlane {

struct FogOptions {
    /// A bit for each viewer. One whose bit is clear sees nothing.
    std::optional<MaskView> where = std::nullopt;
};

/// The tiles of a `TileOccluder` that at least one viewer sees.
///
/// A viewer stands at the centre of the tile that holds its eye. It sees a tile when `in_cone` holds for that
/// tile's centre, and the ray between the two centres is clear by the rule at `TileOccluder`. Both tests are
/// made in tiles, so the centres are exact: the target is a whole-number offset, and the cone's range and
/// near radius are divided by the cell size.
///
/// So that walls look whole, a viewer also sees a solid tile in its cone when it sees an open tile that lies
/// one step from there towards the viewer: in x, in y, or in both.
///
/// A viewer off the grid, or with an eye or a forward that is not finite, sees nothing.
///
/// It is moved but not copied. It holds two bits a tile and about 250 KB.
class TileFog {
public:
    TileFog() noexcept = default;
    explicit TileFog(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the result. Each input is one value or one for each viewer; if all are single, there is one
    /// viewer, or one for each bit of `where`. Nothing of `tiles` is kept, so a change to it counts from the
    /// next update. It allocates only for a grid that needs more memory than any before it.
    ///
    /// It takes one pass over the grid, and then time for each viewer. Any range works. One of 24 tiles or
    /// more is slower, and takes time in step with the area that the viewer sees.
    ///
    /// Arrays of different lengths are `size_mismatch`, and a null array or an invalid cone is
    /// `invalid_argument`. After any failure the last result stays.
    Status update(const TileOccluder& tiles, const Vec2In& eye, const Vec2In& forward, const ConeIn& cone,
                  const FogOptions& options = {}) noexcept;

    /// Bit `y * width + x` is set when tile (x, y) is visible. It is empty before the first update, and valid
    /// until the next that succeeds.
    [[nodiscard]] MaskView visible() const noexcept;

    /// Whether each position stands on a visible tile. One that is off the grid or not finite does not.
    Status visible_at(const Vec2In& position, MaskSpan mask) const noexcept;

    /// That of the tiles at the last successful update, and empty before it.
    [[nodiscard]] GroundGrid grid() const noexcept;

private:
    detail::Owner owner_;
};

} // namespace sightlane
