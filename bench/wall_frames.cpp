// A whole frame of perception among walls, beside the same frame without them.
#include "wall_levels.hpp"

#include <algorithm>
#include <cmath>

namespace bench {
namespace {

using Targets = std::vector<std::uint32_t>;

/// Crowds that have nothing to do with each other take turns, so that no branch predictor learns one.
constexpr std::size_t crowd_count = 4;

template <class Walls, int D>
struct FrameTest {
    FrameTest(SharedLevel made, std::size_t n, std::uint32_t most) : level(std::move(made)), nearest(most) {
        set_walls(walls, *level);
        levels::Dice dice(1);
        while (crowds.size() < crowd_count)
            crowds.push_back(crowd_in(*level, n, 20, dice));
    }

    void look(std::size_t frame, const sl::Occluders<D>& occluders, sl::Perception<D>& into) const {
        const Scene& crowd = crowds[frame % crowd_count];
        sl::Observers<D> observers = crowd.observers<D>();
        observers.occluders = occluders;
        must(into.update(observers, crowd.targets<D>(), {.nearest = nearest}));
    }

    /// What `line_of_sight` leaves of each observer's targets in the first crowd.
    std::vector<Targets> expected() const {
        const Scene& crowd = crowds[0];
        const sl::VecView<D> position = view_in<D>(crowd.position);
        sl::Perception<D> all;
        must(all.update(crowd.observers<D>(), crowd.targets<D>(), {.nearest = nearest == 0 ? 0U : 1000U}));
        std::vector<Targets> lists(position.size());
        sl::MaskBuffer clear(1);
        for (std::size_t i = 0; i < lists.size(); ++i)
            for (const std::uint32_t target : all.targets_of(i)) {
                must(sl::line_of_sight(position[i], position[target], walls, clear));
                if (clear[0] && (nearest == 0 || lists[i].size() < nearest))
                    lists[i].push_back(target);
            }
        return lists;
    }

    template <class Lists>
    void check(const Lists& lists, double share) const {
        std::size_t differing = 0, observer = 0;
        for (const Targets& targets : expected())
            differing += !std::ranges::is_permutation(targets, lists.targets_of(observer++));
        if (static_cast<double>(differing) > share * static_cast<double>(observer))
            fail(std::to_string(differing) + " observers have other targets than line_of_sight gives");
    }

    SharedLevel level;
    std::uint32_t nearest;
    std::vector<Scene> crowds;
    Walls walls;
    sl::Perception<D> sight, sight_without_walls;
};

template <class Test>
Contender users_frame(const std::shared_ptr<Test>& test) {
    struct State {
        FindPairs<2> find;
        std::vector<Crowd<2>> crowds;
        PairLists pairs;
    };
    const auto state = std::make_shared<State>();
    state->find = grid_and_walk(test->level->tiles);
    for (const Scene& crowd : test->crowds) {
        const float cosine = crowd.cone.min_cosine(), range = crowd.cone.range();
        Crowd<2> flat{{}, {}, {}, {}, {cosine * cosine, range * range}, test->nearest};
        for (std::size_t i = 0; i < crowd.position.size(); ++i) {
            flat.position.push_back({crowd.position[i].x, crowd.position[i].z});
            flat.forward.push_back({crowd.forward[i].x, crowd.forward[i].z});
        }
        state->crowds.push_back(std::move(flat));
    }
    // It rounds differently at the cone's edge and at a tile's corner, in any of an observer's ten rays.
    constexpr double share = 0.003;
    return {"grid_and_walk",
            [state, frame = std::size_t{0}]() mutable {
                state->find(state->crowds[frame++ % crowd_count], state->pairs);
            },
            1, [=] { test->check(state->pairs, share); }};
}

template <class Walls, int D>
Trial frame_trial(SharedLevel level, std::size_t n, std::uint32_t nearest) {
    const auto test = std::make_shared<FrameTest<Walls, D>>(std::move(level), n, nearest);
    Trial trial;
    trial.contenders.push_back(
        {own_name(),
         [test, frame = std::size_t{0}]() mutable { test->look(frame++, test->walls, test->sight); }, 1,
         [test] { test->check(test->sight, 0); }});
    trial.contenders.push_back({"no_walls", [test, frame = std::size_t{0}]() mutable {
                                    test->look(frame++, {}, test->sight_without_walls);
                                }});
    if constexpr (std::is_same_v<Walls, sl::TileOccluder>)
        trial.contenders.push_back(users_frame(test));
    trial.facts = [test, n] {
        return Facts{{"pairs/agent", static_cast<double>(test->sight.pair_count()) / static_cast<double>(n)}};
    };
    return trial;
}

Table frame_table() {
    Table table{"wall_frames", "Perception with walls", "ms per frame", 1e6, 21, 0.4};
    const auto add = [&](const std::string& name, auto trial, const MakeLevel& make, Runs runs,
                         std::size_t n = 10'000) {
        table.rows.push_back({name, n, [=] { return trial(make(), n, 0); }, runs});
        table.rows.push_back({name + ":nearest", n, [=] { return trial(make(), n, 1); }});
    };
    const MakeLevel town = [] { return town_level(crowd_side); };
    const auto add_flat = [&](const std::string& kind, auto trial, Runs runs) {
        add(kind + ":town", trial, town, runs);
        add(
            kind + ":town", trial, [] { return town_level(1983); }, Runs::on_request, 100'000);
        add(kind + ":uneven", trial, lone_town_level, Runs::on_request);
        for (const auto& [name, read] : level_files(".map"))
            add(
                kind + ':' + name, trial,
                [read = read] { return flat_level(repeated(read()->tiles, crowd_side)); }, runs);
    };
    add_flat("tiles", frame_trial<sl::TileOccluder, 2>, Runs::by_default);
    add_flat("segments", frame_trial<sl::SegmentOccluder, 2>, Runs::on_request);
    add(
        "terrain:hills", frame_trial<sl::TerrainOccluder, 3>, [] { return hills_level(crowd_side); },
        Runs::on_request);
    add(
        "mesh:building", frame_trial<sl::MeshOccluder, 3>, [] { return building_level(crowd_side); },
        Runs::on_request);
    return table;
}

const Registration frames(frame_table);

} // namespace
} // namespace bench
