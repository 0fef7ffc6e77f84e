// Fog of war on the levels of the walls family.
#include "peers/fog_peers.hpp"
#include "wall_levels.hpp"

namespace bench {
namespace {

// Shadow casting lights a tile of which any part is seen, and the library one whose centre is.
constexpr double most_unlike = 0.3;

struct FogTest {
    FogTest(SharedLevel made, std::size_t viewers, sl::Cone view) : level(std::move(made)), cone(view) {
        levels::Dice dice(1);
        crowd = crowd_in(*level, viewers, 0, dice);
        set_walls(tiles, *level);
    }

    [[nodiscard]] sl::Vec2View eyes(std::size_t count) const {
        return view_in<2>(crowd.position).subspan(0, count);
    }

    void run(std::size_t count) {
        must(fog.update(tiles, eyes(count), view_in<2>(crowd.forward).subspan(0, count), cone));
    }

    /// The first call keeps the answer, and later ones hold the other back ends to it.
    void check() {
        const std::vector<std::size_t> lit(fog.visible().begin(), sl::MaskView::end());
        if (expected.empty())
            expected = lit;
        if (lit != expected)
            fail("the back ends light different tiles");
    }

    /// On a few viewers, since all of them together light nearly every tile. One of libtcod's kinds lights a
    /// square, so tiles out of range are left out.
    void compare(const FogPeer& peer) {
        constexpr std::size_t few = 20;
        run(few);
        peer.update(eyes(few));
        sl::MaskBuffer near(few);
        const auto is_in_range = [&](std::size_t x, std::size_t y) {
            const sl::Vec2 centre{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
            must(sl::in_range(eyes(few), centre, cone.range(), near));
            return near.any();
        };
        const sl::MaskView lit = fog.visible();
        std::size_t differing = 0;
        for (std::size_t i = 0; i < lit.size(); ++i) {
            const std::size_t x = i % level->tiles.width, y = i / level->tiles.width;
            differing += lit[i] != peer.is_lit(x, y) && (lit[i] || is_in_range(x, y));
        }
        const double share = static_cast<double>(differing) / static_cast<double>(lit.count());
        if (share > most_unlike)
            fail("it and the library differ on " + std::to_string(differing) + " tiles, and " +
                 std::to_string(lit.count()) + " are lit");
        unlike = std::max(unlike, share);
    }

    SharedLevel level;
    sl::Cone cone;
    Scene crowd;
    sl::TileOccluder tiles;
    sl::TileFog fog;
    std::vector<std::size_t> expected;
    double unlike = 0;
};

/// The peers know no cones, so only a view all round has them.
Trial fog_trial(const MakeLevel& make, std::size_t viewers, float degrees, float range) {
    const auto test = std::make_shared<FogTest>(make(), viewers, sl::Cone::from_fov_degrees(degrees, range));
    const auto count = static_cast<double>(viewers);
    Trial trial{on_each_backend({"", [=] { test->run(viewers); }, count, [test] { test->check(); }})};
    if (degrees < 360)
        return trial;
    const levels::TileMap& map = test->level->tiles;
    const auto radius = static_cast<int>(std::min(range, static_cast<float>(map.width + map.height)));
    const auto add = [&](const char* name, const std::function<FogPeer()>& make_peer) {
        const auto peer = std::make_shared<FogPeer>();
        trial.contenders.push_back({.name = name,
                                    .run = [=] { peer->update(test->eyes(viewers)); },
                                    .units = count,
                                    .check = [=] { test->compare(*peer); },
                                    .prepare = [=] { *peer = make_peer(); }});
    };
    add("shadow_casting", [=] { return shadow_casting(test->level->tiles, radius); });
#ifdef SIGHTLANE_BENCH_LIBTCOD
    add("libtcod", [=] { return libtcod_fog(test->level->tiles, radius, test->eyes(viewers / 10)); });
#endif
    trial.facts = [test] { return Facts{{"%differ", 100 * test->unlike}}; };
    return trial;
}

Table fog_table() {
    Table table{"fog", "Fog of war", "ns per viewer", 1, 11, 0.25};
    auto maps = level_files(".map");
    maps.emplace(maps.begin(), "town", [] { return town_level(crowd_side); });
    for (const auto& map : maps) {
        const auto add = [&](const char* kind, std::size_t viewers, float degrees, float range, Runs runs) {
            table.rows.push_back({map.first + kind, viewers,
                                  [=] { return fog_trial(map.second, viewers, degrees, range); }, runs});
        };
        add("", 10'000, 360, 20, Runs::by_default);
        add(":range_7", 10'000, 360, 7, Runs::on_request);
        add(":cones", 10'000, 120, 20, Runs::on_request);
        add(":range_60", 1000, 360, 60, Runs::on_request);
        add(":unlimited", 100, 360, sl::unlimited, Runs::on_request);
    }
    return table;
}

const Registration fog_rows(fog_table);

} // namespace
} // namespace bench
