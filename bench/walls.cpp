// Line of sight through each kind of wall, and the building of each.
#include "harness/byte_counter.hpp"
#include "wall_levels.hpp"

namespace bench {
namespace {

// The share of rays on which a peer may differ. The walks test one of the two tiles at a corner that a ray
// meets exactly, and Box2D and Embree round near a wall's edge.
constexpr double corner_share = 0.0005;
// Triangles also have a crease along each cell's diagonal, which plays no part in a terrain.
constexpr double crease_share = 0.01;

template <class Walls, int D>
struct RayTest {
    RayTest(SharedLevel made, float range) : level(std::move(made)), ends(rays_in(*level, range)) {
        set_walls(walls, *level);
    }

    void run() { must(sl::line_of_sight(view_in<D>(ends.from), view_in<D>(ends.to), walls, clear)); }

    /// The first call keeps the answers, and later ones hold the other back ends to them.
    void check() {
        if (expected.empty())
            for (std::size_t i = 0; i < rays.size(); ++i)
                expected.push_back(clear[i]);
        compare(clear, 0);
    }

    template <class Answers>
    void compare(const Answers& answers, double share) {
        std::size_t differing = 0;
        for (std::size_t i = 0; i < rays.size(); ++i)
            differing += (answers[i] != 0) != expected[i];
        if (static_cast<double>(differing) > share * count())
            fail("it and the library differ on " + std::to_string(differing) + " of " +
                 std::to_string(rays.size()) + " rays");
        most_differing = std::max(most_differing, differing);
    }

    [[nodiscard]] double count() const { return static_cast<double>(rays.size()); }

    SharedLevel level;
    RayEnds ends;
    WallRays rays{ends.from, ends.to};
    Walls walls;
    sl::MaskBuffer clear{rays.size()};
    std::vector<bool> expected;
    std::size_t most_differing = 0;
};

struct RayPeer {
    const char* name;
    CastRays (*make)(const Level& level, const WallRays& rays);
    double share = corner_share;
};

template <class Walls>
std::vector<RayPeer> peers_of() {
    if constexpr (std::is_same_v<Walls, sl::TileOccluder>)
        return {{"tile_walk", [](const Level& level, auto) { return tile_walk(level.tiles); }},
                {"line_walk", [](const Level& level, auto) { return line_walk(level.tiles); }}};
    std::vector<RayPeer> peers;
#ifdef SIGHTLANE_BENCH_EMBREE
    peers.push_back({"Embree",
                     [](const Level& level, auto rays) { return embree_rays(level.mesh, level.faces, rays); },
                     std::is_same_v<Walls, sl::TerrainOccluder> ? crease_share : corner_share});
#endif
#ifdef SIGHTLANE_BENCH_BOX2D
    if constexpr (std::is_same_v<Walls, sl::SegmentOccluder>)
        peers.push_back({"Box2D", [](const Level& level, auto) { return box2d_rays(level.segments); }});
#endif
    return peers;
}

template <class Walls, int D>
Trial ray_trial(const MakeLevel& make, float range) {
    const auto test = std::make_shared<RayTest<Walls, D>>(make(), range);
    Trial trial{on_each_backend({"", [test] { test->run(); }, test->count(), [test] { test->check(); }})};
    for (const RayPeer& peer : peers_of<Walls>()) {
        const auto cast = std::make_shared<CastRays>();
        const auto clear = std::make_shared<std::vector<std::uint8_t>>(test->rays.size());
        trial.contenders.push_back({.name = peer.name,
                                    .run = [=] { (*cast)(test->rays, clear->data()); },
                                    .units = test->count(),
                                    .check = [=] { test->compare(*clear, peer.share); },
                                    .prepare = [=] { *cast = peer.make(*test->level, test->rays); }});
    }
    trial.facts = [test] {
        const auto percent = [&](std::size_t rays) {
            return 100 * static_cast<double>(rays) / test->count();
        };
        return Facts{{"%blocked", 100 - percent(test->clear.count())},
                     {"%differ", percent(test->most_differing)}};
    };
    return trial;
}

Table ray_table() {
    Table table{"walls", "Line of sight", "ns per ray", 1, 15, 0.25};
    const auto add = [&](const std::string& name, auto trial, const MakeLevel& make, Runs runs) {
        table.rows.push_back({name, 10'000, [=] { return trial(make, 20); }, runs});
        table.rows.push_back({name + ":range_100", 10'000, [=] { return trial(make, 100); }});
    };
    const auto add_kind = [&](const std::string& kind, auto trial, const char* usual, const MakeLevel& make,
                              const char* extension) {
        add(kind + ':' + usual, trial, make, Runs::by_default);
        if (extension != std::string_view(".pgm"))
            add(kind + ":uneven", trial, lone_town_level, Runs::on_request);
        for (const auto& [name, read] : level_files(extension))
            add(kind + ':' + name, trial, read, Runs::by_default);
    };
    const MakeLevel town = [] { return town_level(crowd_side); };
    add_kind("tiles", ray_trial<sl::TileOccluder, 2>, "town", town, ".map");
    add_kind("segments", ray_trial<sl::SegmentOccluder, 2>, "town", town, ".map");
    add_kind(
        "terrain", ray_trial<sl::TerrainOccluder, 3>, "hills", [] { return hills_level(crowd_side); },
        ".pgm");
    add_kind(
        "mesh", ray_trial<sl::MeshOccluder, 3>, "building", [] { return building_level(128); }, ".obj");
    return table;
}

/// Each run starts from nothing, so it pays for its memory as Embree does.
template <class Walls>
Trial build_trial(const SharedLevel& level, std::size_t parts) {
    const auto count = static_cast<double>(parts);
    const auto bytes = std::make_shared<std::size_t>();
    const auto build = [level, bytes] {
        std::size_t held = 0;
        Walls walls(counting_into(held));
        set_walls(walls, *level);
        *bytes = held;
    };
    Trial trial{{{own_name(), build, count}}, [=] {
                    return Facts{{"parts", count}, {"bytes/part", static_cast<double>(*bytes) / count}};
                }};
#ifdef SIGHTLANE_BENCH_EMBREE
    trial.contenders.push_back({"Embree", embree_build(level->mesh, level->faces), count});
#endif
    return trial;
}

Trial build_tiles(const SharedLevel& level) {
    return build_trial<sl::TileOccluder>(level, level->tiles.solid.size());
}
Trial build_segments(const SharedLevel& level) {
    return build_trial<sl::SegmentOccluder>(level, level->segments.a.size());
}
Trial build_terrain(const SharedLevel& level) {
    return build_trial<sl::TerrainOccluder>(level, level->ground.heights.size());
}
Trial build_mesh(const SharedLevel& level) {
    return build_trial<sl::MeshOccluder>(level, level->mesh.triangle_count());
}

Table build_table() {
    Table table{"wall_builds",
                "Building walls, n metres a side",
                "ns per tile, segment, height or triangle",
                1,
                9,
                0.4};
    const auto add = [&](const std::string& kind, auto trial, auto make, std::uint32_t usual,
                         const char* extension) {
        // The second has ten times the area.
        for (const std::uint32_t side : {usual, usual * 3162 / 1000})
            table.rows.push_back({kind, side, [=] { return trial(make(side)); }});
        for (const auto& [name, read] : level_files(extension))
            table.rows.push_back({kind + ':' + name, 0, [trial, read = read] { return trial(read()); }});
    };
    add("tiles", build_tiles, town_level, crowd_side, ".map");
    add("segments", build_segments, town_level, crowd_side, ".map");
    add("terrain", build_terrain, hills_level, crowd_side, ".pgm");
    add("mesh", build_mesh, building_level, 128, ".obj");
    table.rows.push_back(
        {"segments:uneven", levels::LoneTown::plain_side, [] { return build_segments(lone_town_level()); }});
    return table;
}

const Registration rays(ray_table);
const Registration builds(build_table);

} // namespace
} // namespace bench
