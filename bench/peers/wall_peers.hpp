// Other ways to find which rays a level blocks.
#pragma once

#include "mesh_levels.hpp"
#include "peers/perception_peers.hpp"

#include <algorithm>
#include <functional>

namespace bench {

/// The arrays that Sightlane is given. On a flat level y is 0, and z is the level's own y.
struct WallRays {
    [[nodiscard]] std::size_t size() const { return from.size(); }

    /// Up to `most` of them.
    [[nodiscard]] WallRays block(std::size_t first, std::size_t most) const {
        const std::size_t count = std::min(most, size() - first);
        return {from.subspan(first, count), to.subspan(first, count),
                owners != nullptr ? owners + first : nullptr};
    }

    sightlane::Vec3View from, to;
    /// For a peer to skip their bodies: the observer in the high 16 bits, and the target in the low.
    const std::uint32_t* owners = nullptr;
};

/// Writes 1 for each ray that is clear, and 0 for the others.
using CastRays = std::function<void(const WallRays& rays, std::uint8_t* clear)>;

/// Walks from tile to tile, choosing each step without a branch. Both ends must be on open tiles of the map.
CastRays tile_walk(const levels::TileMap& map);

/// The same, with a `LineWalk`.
CastRays line_walk(const levels::TileMap& map);

/// A whole frame: a scalar grid, and a `LineWalk` for each pair. `Crowd::nearest` is 0 or 1, and there are no
/// layers.
FindPairs<2> grid_and_walk(const levels::TileMap& map);

enum class Faces { triangles, quads }; ///< `quads` is for a mesh made by `add_quad` alone.

/// Embree's best tree, queried in whichever of its ways is fastest on `sample`.
CastRays embree_rays(const levels::Mesh& mesh, Faces faces, const WallRays& sample);

/// Writes the fraction of each ray's closest hit, or 1.
using FindHits = std::function<void(const WallRays& rays, float* fraction)>;

FindHits embree_hits(const levels::Mesh& mesh, Faces faces, const WallRays& sample);

/// Each call builds and frees Embree's default tree, on one thread. It points at the mesh.
std::function<void()> embree_build(const levels::Mesh& mesh, Faces faces);

} // namespace bench
