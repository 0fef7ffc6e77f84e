// A whole frame of perception among walls, with agents that walk, beside the same frame without the walls.
#include "harness/threads.hpp"
#include "wall_levels.hpp"

#include <algorithm>

namespace bench {
namespace {

using Targets = std::vector<std::uint32_t>;

/// The crowd's first frames at 60 a second. Whoever would step through a wall or off a map stays, and turns
/// round.
template <int D>
std::vector<Scene> walk(Scene crowd, std::size_t frame_count, const Level& level, sl::Occluder<D> walls) {
    const std::size_t n = crowd.position.size();
    const auto has_room = [&map = level.tiles](sl::Vec3 at) {
        return map.solid.empty() || (at.x > 0 && at.z > 0 && at.x < static_cast<float>(map.width) &&
                                     at.z < static_cast<float>(map.height) &&
                                     !map.is_obstacle(static_cast<int>(at.x), static_cast<int>(at.z)));
    };
    const Gait gait(n, 1.0F / 60);
    sl::MaskBuffer clear(n);
    std::vector<Scene> frames{crowd};
    while (frames.size() < frame_count) {
        const Scene& before = frames.back();
        gait.step(crowd);
        must(sl::line_of_sight(view_in<D>(before.position), view_in<D>(crowd.position), walls, clear));
        for (std::size_t i = 0; i < n; ++i)
            if (!clear[i] || !has_room(crowd.position[i])) {
                crowd.position.set(i, before.position[i]);
                crowd.forward.set(i, {-before.forward[i].x, 0, -before.forward[i].z});
            }
        frames.push_back(crowd);
    }
    return frames;
}

struct FrameSetting {
    std::size_t agents;
    float range;
    std::uint32_t nearest;
};

template <class Walls, int D>
struct FrameTest {
    /// What one contender keeps from frame to frame.
    struct Game {
        explicit Game(const FrameTest& test) : playhead(test.frame_count), sight(test.crowds.size()) {}
        Playhead playhead;
        std::vector<sl::Perception<D>> sight; ///< By crowd.
    };

    FrameTest(SharedLevel made, FrameSetting setting)
        : level(std::move(made)), nearest(setting.nearest), frame_count(setting.agents > 10'000 ? 4 : 32) {
        set_walls(walls, *level);
        for (Scene& crowd : crowds_in(*level, setting.agents, setting.range))
            crowds.push_back(walk<D>(std::move(crowd), frame_count, *level, walls));
    }

    void play(Game& game, const sl::Occluders<D>& occluders, const sl::Executor& executor = {}) const {
        const std::size_t frame = game.playhead.advance();
        for (std::size_t i = 0; i < crowds.size(); ++i) {
            const Scene& crowd = crowds[i][frame];
            sl::Observers<D> observers = crowd.observers<D>();
            observers.occluders = occluders;
            must(game.sight[i].update(observers, crowd.targets<D>(),
                                      {.nearest = nearest, .executor = executor}));
        }
    }

    /// What lone rays leave of each observer's targets. A `plain_walk` also passes those that graze a tile.
    [[nodiscard]] std::vector<Targets> expected(const Scene& crowd, bool plain_walk) const {
        sl::Perception<D> all;
        must(all.update(crowd.observers<D>(), crowd.targets<D>(), {.nearest = nearest == 0 ? 0U : 1000U}));
        std::vector<Targets> lists(crowd.position.size());
        RayEnds rays;
        for (std::size_t i = 0; i < lists.size(); ++i)
            for (const std::uint32_t target : all.targets_of(i)) {
                rays.from.push_back(crowd.position[i]);
                rays.to.push_back(crowd.position[target]);
            }
        sl::MaskBuffer clear(rays.from.size());
        must(sl::line_of_sight(view_in<D>(rays.from), view_in<D>(rays.to), walls, clear));
        for (std::size_t ray = 0; plain_walk && ray < clear.size(); ++ray)
            if (!clear[ray] && grazes_a_tile(level->tiles, rays.from[ray], rays.to[ray]))
                clear.set(ray, true);
        for (std::size_t i = 0, ray = 0; i < lists.size(); ++i)
            for (const std::uint32_t target : all.targets_of(i))
                if (clear[ray++] && (nearest == 0 || lists[i].size() < nearest))
                    lists[i].push_back(target);
        return lists;
    }

    template <class Lists>
    void check(const std::vector<Lists>& by_crowd, const Playhead& playhead, bool plain_walk) const {
        // A walk rounds differently at the cone's edge and at a tile's corner, in any of an observer's ten
        // rays.
        const double share = plain_walk ? 0.003 : 0;
        std::size_t differing = 0, observers = 0;
        for (std::size_t i = 0; i < crowds.size(); ++i) {
            std::size_t observer = 0;
            for (const Targets& targets : expected(crowds[i][playhead.frame()], plain_walk))
                differing += !std::ranges::is_permutation(targets, by_crowd[i].targets_of(observer++));
            observers += observer;
        }
        if (static_cast<double>(differing) > share * static_cast<double>(observers))
            fail(std::to_string(differing) + " observers have other targets than line_of_sight gives");
    }

    SharedLevel level;
    std::uint32_t nearest;
    std::size_t frame_count;
    Walls walls;
    std::vector<std::vector<Scene>> crowds; ///< By crowd, then by frame.
};

Crowd<2> on_the_ground(const Scene& crowd, std::uint32_t nearest) {
    const float cosine = crowd.cone.min_cosine(), range = crowd.cone.range();
    Crowd<2> flat{{}, {}, {}, {}, {cosine * cosine, range * range}, nearest};
    for (std::size_t i = 0; i < crowd.position.size(); ++i) {
        flat.position.push_back({crowd.position[i].x, crowd.position[i].z});
        flat.forward.push_back({crowd.forward[i].x, crowd.forward[i].z});
    }
    return flat;
}

template <class Test>
Contender users_frame(const std::shared_ptr<Test>& test) {
    struct State {
        Playhead playhead;
        FindPairs<2> find = {};
        std::vector<std::vector<Crowd<2>>> crowds = {};
        std::vector<PairLists> pairs = {};
    };
    const auto state = std::make_shared<State>(State{Playhead(test->frame_count)});
    return {.name = "grid_and_walk",
            .run =
                [state] {
                    const std::size_t frame = state->playhead.advance();
                    for (std::size_t i = 0; i < state->crowds.size(); ++i)
                        state->find(state->crowds[i][frame], state->pairs[i]);
                },
            .check = [=] { test->check(state->pairs, state->playhead, /*plain_walk=*/true); },
            .prepare =
                [=] {
                    state->find = grid_and_walk(test->level->tiles);
                    state->pairs.resize(test->crowds.size());
                    for (const std::vector<Scene>& frames : test->crowds) {
                        state->crowds.emplace_back();
                        for (const Scene& frame : frames)
                            state->crowds.back().push_back(on_the_ground(frame, test->nearest));
                    }
                }};
}

template <class Walls, int D>
Trial frame_trial(SharedLevel level, FrameSetting setting) {
    using Test = FrameTest<Walls, D>;
    const auto test = std::make_shared<Test>(std::move(level), setting);
    const auto game = std::make_shared<typename Test::Game>(*test),
               open = std::make_shared<typename Test::Game>(*test);
    const ThreadedFrame frame = [=](const sl::Executor& executor) {
        test->play(*game, test->walls, executor);
    };
    const auto check = [=] { test->check(game->sight, game->playhead, /*plain_walk=*/false); };

    Trial trial{on_each_backend({"", [frame] { frame({}); }, 1, check})};
    trial.contenders.push_back({"two_threads", on_two_threads(frame), 1, check});
    trial.contenders.push_back({"no_walls", [=] { test->play(*open, {}); }});
    if constexpr (std::is_same_v<Walls, sl::TileOccluder>)
        trial.contenders.push_back(users_frame(test));
    trial.facts = [=] {
        double pairs = 0;
        for (const sl::Perception<D>& sight : game->sight)
            pairs += static_cast<double>(sight.pair_count());
        return Facts{{"crowds", static_cast<double>(test->crowds.size())},
                     {"pairs/agent", pairs / static_cast<double>(setting.agents)},
                     {"%serial", 100 * serial_share(frame)}};
    };
    return trial;
}

#ifndef SIGHTLANE_BENCH_BASELINE
/// A tracker for each crowd, in which an observer looks in one frame of every `slices`.
Contender sliced_tracker(const std::string& name, const std::shared_ptr<FrameTest<sl::MeshOccluder, 3>>& test,
                         std::size_t slices) {
    struct Match {
        sl::Tracker3 tracker;
        std::vector<std::uint64_t> ids;
        std::vector<sl::MaskBuffer> holds; ///< By slice.
    };
    const auto matches = std::make_shared<std::vector<Match>>(test->crowds.size());
    for (std::size_t i = 0; i < matches->size(); ++i) {
        Match& match = (*matches)[i];
        const std::size_t n = test->crowds[i][0].position.size();
        match.holds.assign(slices, sl::MaskBuffer(n));
        for (std::size_t agent = 0; agent < n; ++agent) {
            match.ids.push_back(agent);
            for (std::size_t slice = 0; slice < slices; ++slice)
                match.holds[slice].set(agent, agent % slices != slice);
        }
    }
    const auto play = [=, playhead = Playhead(test->frame_count), updates = std::size_t{0}]() mutable {
        const std::size_t frame = playhead.advance();
        ++updates;
        for (std::size_t i = 0; i < matches->size(); ++i) {
            Match& match = (*matches)[i];
            sl::Observers3 observers = test->crowds[i][frame].observers();
            observers.occluders = test->walls;
            sl::TrackingFrame given{static_cast<double>(updates) / 60, match.ids, match.ids};
            if (slices != 1)
                given.hold = match.holds[updates % slices];
            must(match.tracker.update(observers, test->crowds[i][frame].targets(), given));
        }
    };
    const auto check = [=] {
        const Match& match = matches->front();
        const std::vector<Targets> expected = test->expected(test->crowds[0][1], /*plain_walk=*/false);
        for (std::size_t i = 1; i < expected.size(); i += slices)
            if (!std::ranges::is_permutation(expected[i], match.tracker.targets_of(i)))
                fail("an observer that has looked has other targets than line_of_sight gives");
    };
    return {name, play, 1, check};
}

Trial held_trial(SharedLevel level) {
    const auto test =
        std::make_shared<FrameTest<sl::MeshOccluder, 3>>(std::move(level), FrameSetting{10'000, 20, 0});
    return {{sliced_tracker(own_name(), test, 1), sliced_tracker("hold_3_of_4", test, 4)}};
}
#endif

Table frame_table() {
    Table table{"wall_frames", "Perception with walls", "ms per frame", 1e6, 21, 0.4};
    const auto add = [&](const std::string& name, auto trial, const MakeLevel& make, Runs runs,
                         std::size_t n = 10'000) {
        table.rows.push_back({name, n, [=] { return trial(make(), {n, 20, 0}); }, runs});
        table.rows.push_back({name + ":nearest", n, [=] { return trial(make(), {n, 20, 1}); }});
        if (n == 10'000)
            table.rows.push_back({name + ":range_100", n, [=] { return trial(make(), {n, 100, 0}); }});
    };
    const auto add_kind = [&](const std::string& kind, auto trial, Runs runs) {
        for (const auto& [name, make] : levels_for(kind))
            add(kind + ':' + name, trial, make, runs);
        if (kind == "tiles" || kind == "segments") {
            add(
                kind + ":town", trial, [] { return town_level(1983); }, Runs::on_request, 100'000);
            add(kind + ":uneven", trial, lone_town_level, Runs::on_request);
        }
    };
    add_kind("tiles", frame_trial<sl::TileOccluder, 2>, Runs::by_default);
    add_kind("segments", frame_trial<sl::SegmentOccluder, 2>, Runs::on_request);
    add_kind("terrain", frame_trial<sl::TerrainOccluder, 3>, Runs::on_request);
    add_kind("mesh", frame_trial<sl::MeshOccluder, 3>, Runs::on_request);
#ifndef SIGHTLANE_BENCH_BASELINE
    for (const auto& [name, make] : levels_for("mesh"))
        table.rows.push_back({"tracker:mesh:" + name, 10'000, [make = make] { return held_trial(make()); }});
#endif
    return table;
}

const Registration frames(frame_table);

} // namespace
} // namespace bench
