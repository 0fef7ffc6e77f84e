// Fog of war on the levels of the walls family.
#include "harness/threads.hpp"
#include "peers/fog_peers.hpp"
#include "wall_levels.hpp"

namespace bench {
namespace {

// Shadow casting lights a tile of which any part is seen, and the library one whose centre is.
constexpr double most_unlike = 0.3;

/// What changes from one update to the next.
enum class Motion {
    jump,          ///< Every viewer is on another tile, so nothing can be kept.
    walk,          ///< Each goes 3 tiles a second at 60 Hz, and turns back at a wall.
    walk_and_door, ///< A tile in the middle of the map also opens or shuts.
};

struct FogCase {
    const char* name;
    std::size_t viewers;
    float degrees, range;
    Motion motion = Motion::jump;
};

/// The viewers' places in each frame, which are played forwards and then backwards.
std::vector<sl::Vec2Buffer> film_of(const Level& level, const Scene& crowd, Motion motion) {
    const sl::Vec2View start = view_in<2>(crowd.position), forward = view_in<2>(crowd.forward);
    std::vector<sl::Vec2Buffer> frames(motion == Motion::jump ? 8 : 40);
    for (std::size_t i = 0; i < start.size(); ++i) {
        sl::Vec2 at = start[i];
        float step = 3.0F / 60;
        for (std::size_t frame = 0; frame < frames.size(); ++frame) {
            frames[frame].push_back(motion == Motion::jump ? start[(i + 7 * frame) % start.size()] : at);
            const sl::Vec2 next{at.x + step * forward[i].x, at.y + step * forward[i].y};
            if (next.x >= 0 && next.y >= 0 && next.x < static_cast<float>(level.tiles.width) &&
                next.y < static_cast<float>(level.tiles.height) &&
                !level.tiles.is_obstacle(static_cast<int>(next.x), static_cast<int>(next.y)))
                at = next;
            else
                step = -step;
        }
    }
    return frames;
}

struct FogTest {
    FogTest(SharedLevel made, const FogCase& row)
        : level(std::move(made)), cone(sl::Cone::from_fov_degrees(row.degrees, row.range)),
          motion(row.motion) {
        levels::Dice dice(1);
        crowd = crowd_in(*level, row.viewers, 0, dice);
        frames = film_of(*level, crowd, motion);
        set_walls(tiles, *level);
    }

    [[nodiscard]] sl::Vec2View eyes(std::size_t count) const { return frames[0].subspan(0, count); }

    void light(sl::TileFog& which, sl::Vec2View eye, const sl::FogOptions& options = {}) const {
        must(which.update(tiles, eye, view_in<2>(crowd.forward).subspan(0, eye.size()), cone, options));
    }

    [[nodiscard]] const sl::Vec2Buffer& this_frame() const {
        const std::size_t period = 2 * frames.size() - 2, phase = updates % period;
        return frames[std::min(phase, period - phase)];
    }

    void run(const sl::FogOptions& options = {}) {
        ++updates;
        if (motion == Motion::walk_and_door)
            must(tiles.set_tile(level->tiles.width / 2, level->tiles.height / 2, updates % 2 != 0));
        light(fog, this_frame(), options);
    }

    /// Once its cache is in use, the fog must agree with a fresh one on the scalar back end.
    void check(const std::function<void()>& play) {
        for (int frame = 0; frame < 4; ++frame)
            play();
        const sl::Backend own = sl::active_backend();
        sl::TileFog fresh;
        must(sl::set_backend(sl::Backend::scalar));
        light(fresh, this_frame());
        must(sl::set_backend(own));
        const sl::MaskView lit = fog.visible();
        if (!std::equal(lit.words(), lit.words() + sl::mask_words(lit.size()), fresh.visible().words()))
            fail("a fresh fog lights other tiles");
    }

    /// On a few viewers, since all of them together light nearly every tile. One of libtcod's kinds lights a
    /// square, so tiles out of range are left out.
    void compare(const FogPeer& peer) {
        constexpr std::size_t few = 20;
        light(fog, eyes(few));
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
    Motion motion;
    Scene crowd;
    std::vector<sl::Vec2Buffer> frames;
    std::size_t updates = 0;
    sl::TileOccluder tiles;
    sl::TileFog fog;
    double unlike = 0;
};

Trial fog_trial(const MakeLevel& make, const FogCase& row) {
    const auto test = std::make_shared<FogTest>(make(), row);
    const std::size_t viewers = row.viewers;
    const auto count = static_cast<double>(viewers);
    const auto contender = [&](const char* name, const std::function<void()>& play) {
        return Contender{name, play, count, [=] { test->check(play); }};
    };
    Trial trial{on_each_backend(contender("", [test] { test->run(); }))};
#ifndef SIGHTLANE_BENCH_BASELINE
    const ThreadedFrame threaded = [test](const sl::Executor& executor) {
        test->run({.executor = executor});
    };
    trial.contenders.push_back(contender("two_threads", on_two_threads(threaded)));
    trial.facts = [=] {
        Facts facts{{"%serial", 100 * serial_share(threaded)}};
        if (test->unlike != 0)
            facts["%differ"] = 100 * test->unlike;
        return facts;
    };
#endif
    // The peers know no cones, and keep nothing from frame to frame.
    if (row.degrees < 360 || row.motion != Motion::jump)
        return trial;
    const levels::TileMap& map = test->level->tiles;
    const auto radius = static_cast<int>(std::min(row.range, static_cast<float>(map.width + map.height)));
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
    return trial;
}

constexpr FogCase fog_cases[] = {
    {"", 10'000, 360, 20},
    {":range_7", 10'000, 360, 7},
    {":cones", 10'000, 120, 20},
    {":range_24", 1000, 360, 24},
    {":range_60", 1000, 360, 60},
    {":range_100", 1000, 360, 100},
    {":cones_24", 1000, 120, 24},
    {":cones_60", 1000, 120, 60},
    {":cones_100", 1000, 120, 100},
    {":range_300", 1000, 360, 300},
    {":searchlights_300", 1000, 2, 300},
    {":unlimited", 100, 360, sl::unlimited},
    {":walk_10", 10'000, 360, 10, Motion::walk},
    {":walk_20", 10'000, 360, 20, Motion::walk},
    {":walk_60", 1000, 360, 60, Motion::walk},
    {":walk_20_door", 10'000, 360, 20, Motion::walk_and_door},
};

Table fog_table() {
    Table table{"fog", "Fog of war", "ns per viewer", 1, 11, 0.25};
    auto maps = level_files(LevelFile::map);
    maps.emplace(maps.begin(), "town", [] { return town_level(crowd_side); });
    maps.emplace_back("field", [] { return flat_level({crowd_side, crowd_side}); });
    for (const auto& map : maps)
        for (const FogCase& row : fog_cases)
            table.rows.push_back(
                {map.first + row.name, row.viewers, [=] { return fog_trial(map.second, row); },
                 &row == fog_cases && map.first != "field" ? Runs::by_default : Runs::on_request});
    return table;
}

const Registration fog_rows(fog_table);

} // namespace
} // namespace bench
