// Line of sight through each kind of wall, and the building of each.
#include "harness/byte_counter.hpp"
#include "harness/threads.hpp"
#include "wall_levels.hpp"

#include <cmath>

namespace bench {
namespace {

// The share of rays on which a peer may differ. The walks test one of the two tiles at a corner that a ray
// meets exactly, and Embree rounds near a wall's edge.
constexpr double corner_share = 0.0005;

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

    /// A peer that walks over tiles must also pass the rays that only graze one.
    void compare_peer(std::vector<std::uint8_t> answers) {
        if constexpr (std::is_same_v<Walls, sl::TileOccluder>)
            for (std::size_t i = 0; i < rays.size(); ++i)
                if (!expected[i] && grazes_a_tile(level->tiles, rays.from[i], rays.to[i]))
                    answers[i] = answers[i] == 0;
        compare(answers, corner_share);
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
};

template <class Walls>
std::vector<RayPeer> peers_of() {
    if constexpr (std::is_same_v<Walls, sl::TileOccluder>)
        return {{"tile_walk", [](const Level& level, auto) { return tile_walk(level.tiles); }},
                {"line_walk", [](const Level& level, auto) { return line_walk(level.tiles); }}};
    std::vector<RayPeer> peers;
#ifdef SIGHTLANE_BENCH_EMBREE
    peers.push_back(
        {"Embree", [](const Level& level, auto rays) { return embree_rays(level.mesh, level.faces, rays); }});
#endif
    return peers;
}

template <class Walls, int D>
Trial ray_trial(const MakeLevel& make, float range) {
    const auto test = std::make_shared<RayTest<Walls, D>>(make(), range);
    Trial trial{on_each_backend({"", [test] { test->run(); }, test->count(), [test] { test->check(); }})};
#ifndef SIGHTLANE_BENCH_BASELINE
    const ThreadedFrame cast_all = [test](const sl::Executor& executor) {
        must(sl::line_of_sight(view_in<D>(test->ends.from), view_in<D>(test->ends.to), test->walls,
                               test->clear, executor));
    };
    trial.contenders.push_back(
        {"two_threads", on_two_threads(cast_all), test->count(), [test] { test->check(); }});
#endif
    for (const RayPeer& peer : peers_of<Walls>()) {
        const auto cast = std::make_shared<CastRays>();
        const auto clear = std::make_shared<std::vector<std::uint8_t>>(test->rays.size());
        trial.contenders.push_back({.name = peer.name,
                                    .run = [=] { (*cast)(test->rays, clear->data()); },
                                    .units = test->count(),
                                    .check = [=] { test->compare_peer(*clear); },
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

/// 500 walls a kilometre long and two metres apart, turned about the origin.
SharedLevel parallel_level(float radians) {
    const auto level = std::make_shared<Level>();
    const auto at = [cosine = std::cos(radians), sine = std::sin(radians)](float along, float across) {
        return sl::Vec2{1000 * (along * cosine - across * sine), 1000 * (along * sine + across * cosine)};
    };
    for (int i = 0; i < 500; ++i) {
        level->segments.a.push_back(at(0, static_cast<float>(i) / 500));
        level->segments.b.push_back(at(1, static_cast<float>(i) / 500));
    }
    level->mesh = levels::extruded(level->segments, -4, 4);
    level->place = [at](levels::Dice& dice) {
        const float along = dice.fraction();
        const sl::Vec2 point = at(along, dice.fraction());
        return sl::Vec3{point.x, 0, point.y};
    };
    return level;
}

/// A cone of 10,000 long thin triangles that meet at its tip, with agents anywhere in its box.
SharedLevel spire_level() {
    constexpr std::uint32_t sides = 10'000;
    const auto level = std::make_shared<Level>();
    level->faces = Faces::triangles;
    for (std::uint32_t i = 0; i < sides; ++i) {
        const float radians = 6.2831853F * static_cast<float>(i) / sides;
        level->mesh.vertices.push_back({100 * std::cos(radians), 0, 100 * std::sin(radians)});
        level->mesh.indices.insert(level->mesh.indices.end(), {sides, i, (i + 1) % sides});
    }
    level->mesh.vertices.push_back({0, 100, 0});
    level->place = [](levels::Dice& dice) {
        return sl::Vec3{200 * dice.fraction() - 100, 100 * dice.fraction(), 200 * dice.fraction() - 100};
    };
    return level;
}

/// Long walls whose boxes all overlap, beside the same walls along an axis.
template <class Walls, int D>
Trial turned_trial() {
    Trial trial = ray_trial<Walls, D>([] { return parallel_level(0.78539816F); }, 20);
    const auto unturned = std::make_shared<RayTest<Walls, D>>(parallel_level(0), 20);
    trial.contenders.push_back({"unturned", [unturned] { unturned->run(); }, unturned->count()});
    return trial;
}

/// The town's rays, `size` to a call, as a small game casts them.
Trial small_call_trial(std::size_t size) {
    const auto test = std::make_shared<RayTest<sl::TileOccluder, 2>>(town_level(128), 20);
    const auto clear = std::make_shared<std::vector<std::uint8_t>>(test->rays.size());
    test->run();
    test->check();
    const auto cast = [=] {
        const sl::Vec2View from = view_in<2>(test->ends.from), to = view_in<2>(test->ends.to);
        for (std::size_t first = 0; first < from.size(); first += size) {
            const std::size_t count = std::min(size, from.size() - first);
            std::uint64_t bits = 0;
            must(sl::line_of_sight(from.subspan(first, count), to.subspan(first, count), test->walls,
                                   sl::MaskSpan(&bits, count)));
            for (std::size_t i = 0; i < count; ++i)
                (*clear)[first + i] = bits >> i & 1;
        }
    };
    return {on_each_backend({"", cast, test->count(), [=] { test->compare(*clear, 0); }})};
}

Table ray_table() {
    Table table{"walls", "Line of sight", "ns per ray", 1, 15, 0.25};
    const auto add = [&](const std::string& name, auto trial, const MakeLevel& make, Runs runs) {
        table.rows.push_back({name, 10'000, [=] { return trial(make, 20); }, runs});
        table.rows.push_back({name + ":range_100", 10'000, [=] { return trial(make, 100); }});
    };
    const auto add_kind = [&](const std::string& kind, auto trial) {
        for (const auto& [name, make] : levels_for(kind))
            add(kind + ':' + name, trial, make, Runs::by_default);
        if (kind != "terrain")
            add(kind + ":uneven", trial, lone_town_level, Runs::on_request);
    };
    add_kind("tiles", ray_trial<sl::TileOccluder, 2>);
    for (const std::size_t size : {1U, 2U, 4U, 8U})
        table.rows.push_back({"tiles:rays_a_call", size, [=] { return small_call_trial(size); }});
    add_kind("segments", ray_trial<sl::SegmentOccluder, 2>);
    add_kind("terrain", ray_trial<sl::TerrainOccluder, 3>);
    add_kind("mesh", ray_trial<sl::MeshOccluder, 3>);
    table.rows.push_back({"segments:turned", 10'000, turned_trial<sl::SegmentOccluder, 2>});
    table.rows.push_back({"mesh:turned", 10'000, turned_trial<sl::MeshOccluder, 3>});
    table.rows.push_back(
        {"mesh:spire", 10'000, [] { return ray_trial<sl::MeshOccluder, 3>(spire_level, 20); }});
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
                         LevelFile file) {
        // The second has ten times the area.
        for (const std::uint32_t side : {usual, usual * 3162 / 1000})
            table.rows.push_back({kind, side, [=] { return trial(make(side)); }});
        for (const auto& [name, read] : level_files(file))
            table.rows.push_back({kind + ':' + name, 0, [trial, read = read] { return trial(read()); }});
    };
    add("tiles", build_tiles, town_level, crowd_side, LevelFile::map);
    add("segments", build_segments, town_level, crowd_side, LevelFile::map);
    add("terrain", build_terrain, hills_level, crowd_side, LevelFile::height_map);
    add("mesh", build_mesh, building_level, 128, LevelFile::mesh);
    table.rows.push_back(
        {"segments:uneven", levels::LoneTown::plain_side, [] { return build_segments(lone_town_level()); }});
    return table;
}

const Registration rays(ray_table);
const Registration builds(build_table);

} // namespace
} // namespace bench
