// Where a ray hits the walls: for bullets, lasers and probes.
#pragma once

#include <sightlane/occlusion.hpp>

#include <optional>

namespace sightlane {

/// What else a cast writes. Each array has an element for each ray.
template <int D>
struct CastOptions {
    /// The wall's unit normal, on the side that the ray comes from. Zero where there is no hit.
    /// It points back along a ray that starts buried in terrain, or comes in under the terrain's rim.
    std::optional<VecSpan<D>> normal = {};
    /// The place in `occluders` of what was hit, or `no_index`.
    std::optional<std::span<std::uint32_t>> occluder = {};
    /// The index of the segment, triangle or shape that was hit, or `no_index`. For a tile it is
    /// `y * width + x`, and for terrain the same for the first corner of the cell.
    std::optional<std::span<std::uint32_t>> element = {};
    /// Shares out a call of some thousands of rays, and never changes a result.
    Executor executor = {};
};

using CastOptions2 = CastOptions<2>;
using CastOptions3 = CastOptions<3>;

/// Writes the fraction of the way from `from` to `to` at which each ray meets its first solid wall. A hit is
/// always below 1, and a ray with none gets 1. So does one that has no length or an end that is not finite.
/// Of several hits at one fraction, the earliest occluder wins, and then the lowest segment, triangle or
/// shape.
///
/// Every ray that solid walls block has a hit. Smoke is passed through. A cast differs from sight at its
/// ends, so that a bullet which is stepped in short casts never passes a wall:
///  - It hits the tile or shape that holds its far end, and the wall that this end lies on. A far end lies on
///    a triangle that is within a lift below it, or within the next step's lift above it: see `MeshOccluder`.
///    That step may be 32 times as long as this one, or as long as the mesh.
///  - It is not stopped by the tile or shape that holds its start, or by a wall that it starts on and leaves.
///    A start that is buried in terrain hits at 0.
///  - A start on a mesh's ceiling is above it, as for sight. One on a slanted segment or an overhang, or
///    on an instance's wall, may be behind it. So start a ricochet a little way out along the normal.
///
/// A hit lies on its wall, to within the accuracy or the lift that each kind states. A ray that is blocked
/// only because it passes close to a tile hits that tile, within 1/64 of a tile.
///
/// It never allocates. A callback in the list, built-in kinds with different up axes, or 2^32 or more rays is
/// `invalid_argument`. It cannot work in place, so outputs that overlap each other or an input are `overlap`.
Status cast_rays(const Vec2In& from, const Vec2In& to, const Occluders2& occluders, std::span<float> fraction,
                 const CastOptions2& options = {}) noexcept;
Status cast_rays(const Vec3In& from, const Vec3In& to, const Occluders3& occluders, std::span<float> fraction,
                 const CastOptions3& options = {}) noexcept;

} // namespace sightlane
