// Another way to find which rays moving shapes block.
#pragma once

#include "harness/rows.hpp"
#include "peers/wall_peers.hpp"

#include <sightlane/sightlane.hpp>

namespace bench {

/// Placed shapes, in the arrays that `ShapeOccluder3::set` takes. Every instance is of `mesh`.
struct ShapeWorld {
    void add(std::uint32_t of_kind, sl::Vec3 at, sl::Quat turn, float size) {
        kind.push_back(of_kind);
        position.push_back(at);
        rotation.push_back(turn);
        scale.push_back(size);
    }

    levels::Mesh mesh;
    sl::MeshOccluder walls;
    std::vector<sl::Shape3> kinds;
    std::vector<std::uint32_t> kind;
    sl::Vec3Buffer position;
    sl::QuatBuffer rotation;
    std::vector<float> scale;
};

struct ShapePeer {
    std::function<void()> set; ///< Reads the world again, and builds a new tree.
    CastRays cast;
};

/// Instances and user geometry in a tree of low quality, which is what Embree offers for a scene that moves.
/// Spheres are smoke. It points at the world.
ShapePeer embree_shapes(const ShapeWorld& world, const WallRays& sample);

} // namespace bench
