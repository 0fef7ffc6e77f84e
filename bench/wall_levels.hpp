// The levels that walls are timed on, and the agents and rays in them.
#pragma once

#include "peers/wall_peers.hpp"
#include "scenes.hpp"

#include <sightlane/sightlane.hpp>

#include <memory>

namespace bench {

/// One level, in each of the forms that it has.
struct Level {
    levels::TileMap tiles;
    levels::Segments segments;
    levels::HeightMap ground;
    levels::Mesh mesh; ///< For a flat level, its segments stood upright.
    Faces faces = Faces::quads;
    std::function<sl::Vec3(levels::Dice&)> place; ///< Where an agent's eye may be. It points at the level.
};

using SharedLevel = std::shared_ptr<const Level>;
using MakeLevel = std::function<SharedLevel()>;

/// The side in metres of the square that gives each of 10,000 agents 32 others within 20 m.
inline constexpr std::uint32_t crowd_side = 627;

SharedLevel flat_level(levels::TileMap tiles);
SharedLevel town_level(std::uint32_t side);
/// Half of the agents are in the town, and half beside the long walls.
SharedLevel lone_town_level();
SharedLevel terrain_level(levels::HeightMap ground);
SharedLevel hills_level(std::uint32_t side);
SharedLevel mesh_level(levels::Mesh mesh, Faces faces);
SharedLevel building_level(std::uint32_t side);

/// Copies of the map side by side, cut to a square.
levels::TileMap repeated(const levels::TileMap& map, std::uint32_t side);

/// The files of --level whose names end in `extension`, each with a name for its rows.
std::vector<std::pair<std::string, MakeLevel>> level_files(const std::string& extension);

/// `n` agents that face level, each in a random direction.
Scene crowd_in(const Level& level, std::size_t n, float range, levels::Dice& dice);

struct RayEnds {
    sl::Vec3Buffer from, to;
};

/// The rays of about 10,000 agents with ten targets in each one's cone. Where so many would be too dense for
/// that, they come in several crowds that do not see each other.
RayEnds rays_in(const Level& level, float range);

inline void set_walls(sl::TileOccluder& walls, const Level& level) {
    must(walls.set({.width = level.tiles.width, .height = level.tiles.height}, level.tiles.solid));
}
inline void set_walls(sl::SegmentOccluder& walls, const Level& level) {
    must(walls.set(level.segments.a, level.segments.b));
}
inline void set_walls(sl::TerrainOccluder& walls, const Level& level) {
    const levels::HeightMap& ground = level.ground;
    must(walls.set({.width = ground.width, .height = ground.height, .cell_size = ground.cell_size},
                   ground.heights));
}
inline void set_walls(sl::MeshOccluder& walls, const Level& level) {
    must(walls.set(level.mesh.vertices, level.mesh.indices));
}

} // namespace bench
