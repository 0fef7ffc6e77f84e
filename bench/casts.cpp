// Where rays hit each kind of fixed wall.
#include "wall_levels.hpp"

#include <cmath>

namespace bench {
namespace {

/// Embree rounds at an edge, and the library raises a mesh's rays by up to a millimetre.
constexpr double edge_share = 0.002;
constexpr float same_fraction = 0.005F;

template <class Walls, int D>
struct CastTest {
    explicit CastTest(SharedLevel made) : level(std::move(made)) {
        set_walls(walls, *level);
        run();
        expected = fraction;
    }

    /// With all that Embree's closest hit gives.
    void run() {
        must(sl::cast_rays(view_in<D>(ends.from), view_in<D>(ends.to), walls, fraction,
                           {.normal = normal, .element = element}));
    }

    void compare(const std::vector<float>& found, float tolerance, double share) const {
        std::size_t differing = 0;
        for (std::size_t i = 0; i < found.size(); ++i)
            differing += !(std::abs(found[i] - expected[i]) <= tolerance);
        if (static_cast<double>(differing) > share * static_cast<double>(found.size()))
            fail("it and the library differ on " + std::to_string(differing) + " hits");
    }

    SharedLevel level;
    RayEnds ends = rays_in(*level, 20);
    WallRays rays{ends.from, ends.to};
    Walls walls;
    std::vector<float> fraction = std::vector<float>(rays.size()), expected;
    sl::VecBuffer<D> normal{rays.size()};
    std::vector<std::uint32_t> element = std::vector<std::uint32_t>(rays.size());
};

template <class Walls, int D>
Trial cast_trial(const MakeLevel& make) {
    const auto test = std::make_shared<CastTest<Walls, D>>(make());
    const auto count = static_cast<double>(test->rays.size());
    Trial trial{on_each_backend(
        {"", [test] { test->run(); }, count, [test] { test->compare(test->fraction, 0, 0); }})};
#ifdef SIGHTLANE_BENCH_EMBREE
    const auto find = std::make_shared<FindHits>();
    const auto found = std::make_shared<std::vector<float>>(test->rays.size());
    // The tiles also stop a ray that only passes close to a corner.
    const double share = std::is_same_v<Walls, sl::TileOccluder> ? 2 * edge_share : edge_share;
    trial.contenders.push_back(
        {.name = "Embree",
         .run = [=] { (*find)(test->rays, found->data()); },
         .units = count,
         .check = [=] { test->compare(*found, same_fraction, share); },
         .prepare = [=] { *find = embree_hits(test->level->mesh, test->level->faces, test->rays); }});
#endif
    trial.facts = [=] {
        return Facts{
            {"%hit", 100 - 100 * static_cast<double>(std::ranges::count(test->expected, 1.0F)) / count}};
    };
    return trial;
}

Table cast_table() {
    Table table{"casts", "Where rays hit", "ns per ray", 1, 15, 0.25};
    const auto add = [&](const std::string& kind, auto trial) {
        for (const auto& [name, make] : levels_for(kind))
            table.rows.push_back({kind + ':' + name, 10'000, [trial, make = make] { return trial(make); }});
    };
    add("tiles", cast_trial<sl::TileOccluder, 2>);
    add("segments", cast_trial<sl::SegmentOccluder, 2>);
    add("terrain", cast_trial<sl::TerrainOccluder, 3>);
    add("mesh", cast_trial<sl::MeshOccluder, 3>);
    return table;
}

const Registration casts(cast_table);

} // namespace
} // namespace bench
