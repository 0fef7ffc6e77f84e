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

enum class LevelFile { map, height_map, mesh };

/// The files of --level that are of one kind, each with a name for its rows.
std::vector<std::pair<std::string, MakeLevel>> level_files(LevelFile kind);

/// The levels that a kind of wall is timed on, by its rays and by whole frames: the generated one, and then
/// the files of --level. A map is repeated to fill the crowd's square.
std::vector<std::pair<std::string, MakeLevel>> levels_for(std::string_view kind);

/// `n` agents that face level, each in a random direction.
Scene crowd_in(const Level& level, std::size_t n, float range, levels::Dice& dice);

/// `agents` in all, with about ten targets in each one's cone. Where so many would be too dense for that,
/// they come in several crowds that do not see each other, like the matches on a server.
std::vector<Scene> crowds_in(const Level& level, std::size_t agents, float range);

struct RayEnds {
    sl::Vec3Buffer from, to;
    std::vector<std::uint32_t> owners; ///< As in `WallRays`, within each crowd.
};

/// Adds a ray to each target in each agent's cone, in the order of perception.
void add_rays(const Scene& crowd, RayEnds& rays);

/// The rays of 10,000 such agents.
RayEnds rays_in(const Level& level, float range);

/// Whether a ray between open tiles touches no solid one, but passes within 1/256 of one. The library blocks
/// such a ray. The plain walks do not, which spares them a second look at each step.
bool grazes_a_tile(const levels::TileMap& map, sl::Vec3 from, sl::Vec3 to);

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
