#include "wall_levels.hpp"

#include "level_files.hpp"
#include "line_walk.hpp"
#include "text_file.hpp"

#include <algorithm>
#include <filesystem>

namespace bench {
namespace {

constexpr float eye_height = 1.7F;

const auto& level_paths = add_flag("--level", "FILE",
                                   "add walls and fog rows for a Moving AI .map, a .pgm height map, or a "
                                   "mesh such as an .obj or a .glb, in metres with y up");

/// Draws again while the point is on a solid tile or on water.
template <class Draw>
void stand_on_open_tiles(Level& level, Draw draw) {
    level.mesh = levels::extruded(level.segments, -4, 4);
    level.place = [&tiles = level.tiles, draw](levels::Dice& dice) {
        for (;;)
            if (const sl::Vec2 at = draw(dice);
                !tiles.is_obstacle(static_cast<int>(at.x), static_cast<int>(at.y)))
                return sl::Vec3{at.x, 0, at.y};
    };
}

SharedLevel with_floors(const std::shared_ptr<Level>& level) {
    level->place = [floors = levels::Floors(level->mesh)](levels::Dice& dice) {
        return floors.random_point(dice, eye_height);
    };
    return level;
}

SharedLevel read_level(const std::string& path, LevelFile kind) {
    if (kind == LevelFile::map)
        return text_file::parse_file(
            path, [](std::string_view bytes) { return flat_level(levels::parse_map(bytes)); });
    if (kind == LevelFile::height_map) {
        // Real elevations in metres become hills of a game's size.
        levels::HeightMap ground = text_file::parse_file(path, levels::parse_pgm);
        for (float& height : ground.heights)
            height /= 45;
        return terrain_level(std::move(ground));
    }
#ifdef SIGHTLANE_BENCH_ASSIMP
    return mesh_level(levels::read_mesh(path), Faces::triangles);
#else
    fail("the benchmark was built without Assimp or nlohmann/json");
#endif
}

/// Copies of a file's map side by side, cut to a square.
levels::TileMap repeated(const levels::TileMap& map, std::uint32_t side) {
    levels::TileMap copies(side, side);
    for (std::uint32_t y = 0; y < side; ++y)
        for (std::uint32_t x = 0; x < side; ++x) {
            copies.fill(x, y, 1, 1, map.is_solid(x % map.width, y % map.height));
            copies.water.push_back(map.water[std::size_t{y % map.height} * map.width + x % map.width]);
        }
    return copies;
}

} // namespace

SharedLevel flat_level(levels::TileMap tiles) {
    const auto level = std::make_shared<Level>();
    level->segments = levels::outlines(tiles);
    level->tiles = std::move(tiles);
    stand_on_open_tiles(*level, [open = levels::OpenTiles(level->tiles)](levels::Dice& dice) {
        return open.random_point(dice);
    });
    return level;
}

SharedLevel town_level(std::uint32_t side) { return flat_level(levels::town(side, side)); }

SharedLevel lone_town_level() {
    const auto level = std::make_shared<Level>();
    levels::LoneTown plain;
    level->tiles = std::move(plain.tiles);
    level->segments = std::move(plain.walls);
    stand_on_open_tiles(*level, [walls = plain.long_walls](levels::Dice& dice) {
        const auto near = [&](sl::Vec2 corner, float side) {
            return sl::Vec2{corner.x + side * dice.fraction(), corner.y + side * dice.fraction()};
        };
        if (dice.between(0, 1) == 0)
            return near({levels::LoneTown::town_corner, levels::LoneTown::town_corner},
                        levels::LoneTown::town_side);
        const auto wall = static_cast<std::size_t>(dice.between(0, static_cast<int>(walls.a.size()) - 1));
        const sl::Vec2 a = walls.a[wall], b = walls.b[wall];
        const float along = dice.fraction();
        return near({a.x + along * (b.x - a.x) - 10, a.y + along * (b.y - a.y) - 10}, 20);
    });
    return level;
}

SharedLevel terrain_level(levels::HeightMap ground) {
    const auto level = std::make_shared<Level>();
    level->mesh = levels::triangulated(ground);
    level->faces = Faces::triangles;
    level->ground = std::move(ground);
    return with_floors(level);
}

SharedLevel hills_level(std::uint32_t side) { return terrain_level(levels::hills(side / 2, side / 2)); }

SharedLevel mesh_level(levels::Mesh mesh, Faces faces) {
    const auto level = std::make_shared<Level>();
    level->mesh = std::move(mesh);
    level->faces = faces;
    return with_floors(level);
}

SharedLevel building_level(std::uint32_t side) {
    return mesh_level(levels::building(side / 8, 2), Faces::quads);
}

std::vector<std::pair<std::string, MakeLevel>> level_files(LevelFile kind) {
    std::vector<std::pair<std::string, MakeLevel>> files;
    for (const std::filesystem::path path : level_paths)
        if (kind == (path.extension() == ".map"   ? LevelFile::map
                     : path.extension() == ".pgm" ? LevelFile::height_map
                                                  : LevelFile::mesh))
            files.emplace_back(path.stem().string(), [=] { return read_level(path.string(), kind); });
    return files;
}

std::vector<std::pair<std::string, MakeLevel>> levels_for(std::string_view kind) {
    const bool flat = kind == "tiles" || kind == "segments";
    auto all = level_files(flat                ? LevelFile::map
                           : kind == "terrain" ? LevelFile::height_map
                                               : LevelFile::mesh);
    if (flat) {
        for (auto& [name, make] : all)
            make = [read = make] { return flat_level(repeated(read()->tiles, crowd_side)); };
        all.emplace(all.begin(), "town", [] { return town_level(crowd_side); });
    } else if (kind == "terrain") {
        all.emplace(all.begin(), "hills", [] { return hills_level(crowd_side); });
    } else {
        all.emplace(all.begin(), "building", [] { return building_level(crowd_side); });
    }
    return all;
}

Scene crowd_in(const Level& level, std::size_t n, float range, levels::Dice& dice) {
    Scene scene;
    scene.cone = sl::Cone::from_fov_degrees(120, range);
    for (std::size_t i = 0; i < n; ++i) {
        const float radians = 6.2831853F * dice.fraction();
        scene.position.push_back(level.place(dice));
        scene.forward.push_back({std::cos(radians), 0, std::sin(radians)});
    }
    return scene;
}

std::vector<Scene> crowds_in(const Level& level, std::size_t agents, float range) {
    // The targets in a cone grow in step with the crowd, so a trial tells how many crowds give ten.
    constexpr std::size_t trial_size = 2000;
    levels::Dice dice(1);
    const Scene trial = crowd_in(level, trial_size, range, dice);
    sl::Perception3 sight;
    must(sight.update(trial.observers(), trial.targets()));
    const std::size_t best_size = 1 + 10 * trial_size * trial_size / (sight.pair_count() + 1);

    std::vector<Scene> crowds(std::max<std::size_t>((agents + best_size / 2) / best_size, 1));
    for (std::size_t i = 0; i < crowds.size(); ++i)
        crowds[i] = crowd_in(level, (agents + i) / crowds.size(), range, dice);
    return crowds;
}

void add_rays(const Scene& crowd, RayEnds& rays) {
    sl::Perception3 sight;
    must(sight.update(crowd.observers(), crowd.targets(), {.sorted = true}));
    for (std::uint32_t observer = 0; observer < crowd.position.size(); ++observer)
        for (const std::uint32_t target : sight.targets_of(observer)) {
            rays.from.push_back(crowd.position[observer]);
            rays.to.push_back(crowd.position[target]);
            rays.owners.push_back(observer << 16 | target);
        }
}

RayEnds rays_in(const Level& level, float range) {
    RayEnds rays;
    for (const Scene& crowd : crowds_in(level, 10'000, range))
        add_rays(crowd, rays);
    if (rays.from.empty())
        fail("the level is so large that no agent is in range of another");
    return rays;
}

bool grazes_a_tile(const levels::TileMap& map, sl::Vec3 from, sl::Vec3 to) {
    const std::int64_t x = plain::snapped(from.x), y = plain::snapped(from.z);
    const std::int64_t dx = plain::snapped(to.x) - x, dy = plain::snapped(to.z) - y;
    const std::int64_t reach = std::abs(dx) + std::abs(dy), steps = reach / 256 + 1;
    const auto spans = [](std::int64_t start, std::int64_t run, std::int64_t tile) {
        return std::min(start, start + run) / 256 <= tile && tile <= std::max(start, start + run) / 256;
    };
    bool grazes = false;
    for (std::int64_t step = 0; step <= steps; ++step)
        for (int around = 0; around < 9; ++around) {
            const std::int64_t column = (x + dx * step / steps) / 256 + around % 3 - 1;
            const std::int64_t row = (y + dy * step / steps) / 256 + around / 3 - 1;
            if (!spans(x, dx, column) || !spans(y, dy, row) || !map.is_solid(column, row))
                continue;
            // Over `reach`, this is half the side of the square about the tile's centre that the line
            // touches.
            const std::int64_t aside = std::abs(dx * (row * 256 + 128 - y) - dy * (column * 256 + 128 - x));
            if (aside <= 128 * reach)
                return false;
            grazes = grazes || aside < 129 * reach;
        }
    return grazes;
}

} // namespace bench
