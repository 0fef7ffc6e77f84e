// Fog of war: which tiles any of many viewers sees.
#pragma once

#include <sightlane/inputs.hpp>
#include <sightlane/mask.hpp>
#include <sightlane/tasks.hpp>
#include <sightlane/tiles.hpp>

#include <optional>

namespace sightlane {

struct FogOptions {
    /// A bit for each viewer. One whose bit is clear sees nothing.
    std::optional<MaskView> where = std::nullopt;
    /// Shares out the viewers when there are enough to repay it. It never changes the result.
    Executor executor = {};
};

/// The tiles of a `TileOccluder` that at least one viewer sees.
///
/// A viewer stands at the centre of the tile that its eye belongs to; on a wall's face, that is the open one.
/// It sees a tile when `in_cone` holds for that tile's centre, and the ray between the two centres is clear.
/// `TileOccluder` has the rules for faces and rays.
///
/// Both tests are made in tiles, so the centres are exact, and rounding does not decide about those on the
/// cone's outline. A centre exactly at the range or the near radius is inside, with any cell size: a radius
/// within 2^-21 (relative) of a whole number of tiles counts as that number, and any other is that much
/// longer. A centre exactly on the edge of the angle is outside, with any length of forward: the cone's
/// cosine is raised by 1e-6, though dead ahead is always seen.
///
/// So that walls look whole, a viewer also sees a solid tile in its cone when it sees an open tile that lies
/// one step from there towards the viewer: in x, in y, or in both.
///
/// A viewer off the grid, or with an eye or a forward that is not finite, sees nothing.
///
/// It is moved but not copied. It holds three bits a tile and about 450 KB, and for each further task of an
/// executor one bit a tile and about 250 KB. Several fogs may read one `TileOccluder` at the same time.
///
/// It also keeps what each viewer saw, by its index, and does not light it again while its tile, its cone,
/// its forward (unless it sees all round) and the walls near it stay the same. This cache never changes a
/// result. It holds one more bit a tile, and for each viewer about 300 bytes at a range of 10 tiles, 600 at
/// 20 and 7.5 KB at 100: at most 75 MiB for the viewers together. Those that do not fit, those from index
/// 131,072 on, and those that see 128 tiles or more are lit in every update. So are a few viewers on a large
/// grid, where that is quicker than comparing the walls.
class TileFog {
public:
    TileFog() noexcept = default;
    explicit TileFog(const Allocator& allocator) noexcept : owner_(allocator) {}

    /// Replaces the result. Each input is one value or one for each viewer; if all are single, there is one
    /// viewer, or one for each bit of `where`. It keeps no pointer to `tiles`, and any change to them counts
    /// from the next update.
    ///
    /// It takes a pass over the grid, and then time for each viewer. Any range works; from 24 tiles on, the
    /// time is in step with what the viewer sees.
    ///
    /// It needs memory only for more tasks than before, or a grid that is wider or higher. More viewers or
    /// longer ranges make it ask for a larger cache, and if that is refused it does without.
    ///
    /// Arrays of different lengths are `size_mismatch`, and a null array or an invalid cone is
    /// `invalid_argument`. After any failure the last result stays.
    Status update(const TileOccluder& tiles, const Vec2In& eye, const Vec2In& forward, const ConeIn& cone,
                  const FogOptions& options = {}) noexcept;

    /// Bit `y * width + x` is set when tile (x, y) is visible. It is empty before the first update, and valid
    /// until the next that succeeds.
    [[nodiscard]] MaskView visible() const noexcept;

    /// Whether each position stands on a visible tile. One that is off the grid or not finite does not. One
    /// on a wall's face stands on the open tile, by the walls as they were at the last successful update. In
    /// 3D its height is not read.
    Status visible_at(const Vec2In& position, MaskSpan mask) const noexcept;
    Status visible_at(const Vec3In& position, MaskSpan mask) const noexcept;

    /// The same for things with a size, which are also visible when another tile that they cover is. Walls
    /// are lit too, so a thing does not cover all the tiles under its disc:
    ///  - One centred in an open tile, or off the grid, covers the open tiles that its disc enters by more
    ///    than 1/512 of a tile, and that are joined to the centre's tile by open ones. Each step of that path
    ///    is along x or y, and away from the centre.
    ///  - One centred in a solid tile is a building. It covers the solid tiles of the box that `TileOccluder`
    ///    describes, so give it a radius that reaches its corners.
    ///
    /// A radius of 0 gives the plain test, and one that is negative or not finite is never visible. It never
    /// allocates, and a thing takes time in step with the part of the grid that is under it.
    Status visible_at(const Vec2In& position, const FloatIn& radius, MaskSpan mask) const noexcept;
    Status visible_at(const Vec3In& position, const FloatIn& radius, MaskSpan mask) const noexcept;

    /// That of the tiles at the last successful update, and empty before it.
    [[nodiscard]] GroundGrid grid() const noexcept;

private:
    detail::Owner owner_;
};

} // namespace sightlane
