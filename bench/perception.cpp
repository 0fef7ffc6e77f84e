// A frame of perception among moving agents, from building the index to writing every pair.
#include "harness/byte_counter.hpp"
#include "harness/threads.hpp"
#include "pair_checks.hpp"

#include <sightlane/selection.hpp>
#include <sightlane/vision.hpp>

#ifdef SIGHTLANE_BENCH_TBB
#include <sightlane/tbb.hpp>
#endif

#include <charconv>
#include <memory>

namespace bench {
namespace {

using MakeScene = Scene (*)(std::size_t);

const auto& extra_sizes = add_flag("--agents", "N", "add the row /perception/uniform/N");

std::vector<PerceptionPeer>& perception_peers() {
    static std::vector<PerceptionPeer> peers;
    return peers;
}

/// A scene's frames and the object that perceives them.
template <int D>
struct World {
    explicit World(Scene start) : frames(frames_of(std::move(start))) {}

    void update(const sl::Executor& executor = {}) {
        const Scene& next = frames[playhead.advance()];
        must(sight.update(next.observers<D>(), next.targets<D>(),
                          {.nearest = next.nearest, .executor = executor}));
    }

    [[nodiscard]] const Scene& scene() const { return frames[playhead.frame()]; }
    [[nodiscard]] double agents() const { return static_cast<double>(scene().agent_count()); }
    [[nodiscard]] double pairs() const { return static_cast<double>(sight.pair_count()); }

    std::vector<Scene> frames;
    Playhead playhead{frames.size()};
    std::size_t bytes_held = 0;
    sl::Perception<D> sight{counting_into(bytes_held)};
};

template <int D>
using SharedWorld = std::shared_ptr<World<D>>;

template <int D>
Contender library_on(const SharedWorld<D>& world, std::string name = own_name(), double units = 1) {
    return {std::move(name), [world] { world->update(); }, units,
            [world] { check_against_in_cone(world->scene(), world->sight); }};
}

template <int D>
std::function<Facts()> facts_of(const SharedWorld<D>& world) {
    return [world] {
        const double beyond_pairs = static_cast<double>(world->bytes_held) - 4 * world->pairs();
        return Facts{{"pairs/agent", world->pairs() / world->agents()},
                     {"bytes/agent", beyond_pairs / world->agents()}};
    };
}

/// `find_pairs(frame, pairs)` plays the frames at its own pace, and is checked on the library's last.
template <int D, class Find>
Contender peer_on(const SharedWorld<D>& world, const std::string& name, Find find_pairs) {
    const auto pairs = std::make_shared<PairLists>();
    const auto find = std::make_shared<Find>(std::move(find_pairs));
    return {.name = name,
            .run = [=, playhead = world->playhead]() mutable { (*find)(playhead.advance(), *pairs); },
            .check =
                [=] {
                    (*find)(world->playhead.frame(), *pairs);
                    check_same_pairs(world->scene(), world->sight, *pairs);
                }};
}

template <std::size_t D>
Crowd<D> crowd_of(const Scene& scene) {
    const auto ground_first = [](sl::Vec3 v) {
        Point<D> point{v.x, v.z};
        if constexpr (D == 3)
            point[2] = v.y;
        return point;
    };
    const float cosine = scene.cone.min_cosine(), range = scene.cone.range();
    const SquaredCone cone{cosine <= -1 ? -2 : cosine * std::abs(cosine), range * range};
    Crowd<D> crowd{{}, {}, scene.layers, scene.sees_layers, cone, scene.nearest};
    for (std::size_t i = 0; i < scene.position.size(); ++i) {
        crowd.position.push_back(ground_first(scene.position[i]));
        crowd.forward.push_back(ground_first(scene.forward[i]));
    }
    return crowd;
}

template <int D>
void add_peers(const SharedWorld<D>& world, bool only_by_distance, Trial& trial) {
    constexpr std::size_t axes = D;
    const auto crowds = std::make_shared<std::vector<Crowd<axes>>>();
    for (const Scene& frame : world->frames)
        crowds->push_back(crowd_of<axes>(frame));
    for (const PerceptionPeer& peer : perception_peers()) {
        const FindPairs<axes> find = std::get<axes - 2>(std::tie(peer.in_2d, peer.in_3d));
        if (peer.searches_by_distance || !only_by_distance)
            trial.contenders.push_back(peer_on(world, peer.name, [=](std::size_t frame, PairLists& pairs) {
                find((*crowds)[frame], pairs);
            }));
    }
}

template <int D>
Contender brute_force(const SharedWorld<D>& world) {
    const std::size_t n = world->scene().position.size();
    return peer_on(
        world, "brute", [world, n, seen = sl::MaskBuffer(n)](std::size_t frame, PairLists& pairs) mutable {
            const Scene& scene = world->frames[frame];
            const sl::VecView<D> position = view_in<D>(scene.position), forward = view_in<D>(scene.forward);
            pairs.of_observer.resize(n);
            for (std::uint32_t i = 0, used = 0; i < n; used += pairs.of_observer[i++].count) {
                must(sl::in_cone(position[i], forward[i], scene.cone, position, seen));
                seen.set(i, false);
                std::size_t count = 0;
                must(sl::to_indices(seen, std::span(pairs.room(used, n), n), count));
                pairs.of_observer[i] = {used, static_cast<std::uint32_t>(count)};
            }
        });
}

template <int D>
void add_two_threads(const SharedWorld<D>& world, Trial& trial) {
    const ThreadedFrame frame = [world](const sl::Executor& executor) { world->update(executor); };
    trial.contenders.push_back(library_on(world, "two_threads"));
    trial.contenders.back().run = on_two_threads(frame);
#ifdef SIGHTLANE_BENCH_TBB
    trial.contenders.push_back(library_on(world, "two_on_oneTBB"));
    trial.contenders.back().run = [frame, arena = std::make_shared<tbb::task_arena>(2)] {
        frame(sl::tbb_executor(*arena));
    };
#endif
    trial.facts = [frame, others = trial.facts] {
        Facts facts = others();
        facts["%serial"] = 100 * serial_share(frame);
        return facts;
    };
}

/// Two threads that share nothing, each with a world of its own: the best that this machine can do.
template <int D>
Contender two_copies(const Scene& scene) {
    const auto worlds = std::make_shared<std::array<std::optional<World<D>>, 2>>();
    const auto update = [](void* copies, std::uint32_t i) {
        static_cast<std::optional<World<D>>*>(copies)[i]->update();
    };
    return {.name = "two_copies",
            .run = on_two_threads(
                [=](const sl::Executor& jobs) { jobs.run(jobs.context, 2, update, worlds->data()); }),
            .units = 2,
            .prepare = [=] {
                for (auto& world : *worlds)
                    world.emplace(scene);
            }};
}

template <int D>
Trial frame_trial(MakeScene make, std::size_t n) {
    const auto world = std::make_shared<World<D>>(make(n));
    const Scene& scene = world->scene();
    Trial trial{on_each_backend(library_on(world)), facts_of(world)};
    if (scene.radius.empty())
        add_peers(world, false, trial);
    if (n <= 10'000 && scene.radius.empty() && scene.layers.empty() && scene.nearest == 0)
        trial.contenders.push_back(brute_force(world));
    add_two_threads(world, trial);
    trial.contenders.push_back(two_copies<D>(scene));
    return trial;
}

std::size_t agent_count(const std::string& text) {
    std::size_t n = 0;
    const char* end = text.data() + text.size();
    if (std::from_chars(text.data(), end, n).ptr != end || n < 1 || n > 10'000'000)
        fail("--agents takes a number from 1 to 10000000, not '" + text + "'");
    return n;
}

Table frame_table() {
    Table table{"perception", "Perception", "ms per frame", 1e6, 21, 0.6};
    const auto add = [&](const char* name, auto trial, MakeScene make, std::size_t n, bool by_default) {
        table.rows.push_back(
            {name, n, [=] { return trial(make, n); }, by_default ? Runs::by_default : Runs::on_request});
    };
    std::map<std::size_t, bool> sizes{{16, false},    {100, true},     {1000, true},
                                      {10'000, true}, {100'000, true}, {1'000'000, false}};
    for (const std::string& text : extra_sizes)
        sizes[agent_count(text)] = true;
    for (const auto& [n, by_default] : sizes)
        add("uniform", frame_trial<3>, uniform_scene, n, by_default);
    for (const std::size_t n : {10'000U, 100'000U}) {
        add("uniform:2d", frame_trial<2>, uniform_scene, n, n == 10'000);
        add("clustered", frame_trial<3>, clustered_scene, n, n == 10'000);
        add("nearest", frame_trial<3>, nearest_scene, n, n == 10'000);
        add("layers", frame_trial<3>, layers_scene, n, n == 10'000);
        add("radii", frame_trial<3>, radii_scene, n, n == 10'000);
    }
    return table;
}

Contender per_agent_or_pair(const SharedWorld<3>& world, std::string name) {
    world->update();
    return library_on(world, std::move(name), world->agents() + world->pairs());
}

Trial awkward_trial(MakeScene make, std::size_t n) {
    const auto awkward = std::make_shared<World<3>>(make(n));
    const auto uniform = std::make_shared<World<3>>(uniform_scene(n <= 10'000 ? 10'000 : 100'000));
    return {{per_agent_or_pair(awkward, own_name()), per_agent_or_pair(uniform, "uniform")},
            facts_of(awkward)};
}

Table awkward_table() {
    Table table{"awkward", "Awkward scenes", "ns per agent or pair", 1, 15, 0.3};
    const auto add = [&](const char* name, MakeScene make,
                         const std::vector<std::size_t>& sizes = {10'000, 100'000}) {
        for (const std::size_t n : sizes)
            table.rows.push_back({name, n, [=] { return awkward_trial(make, n); }});
    };
    add("full_volume", volume_scene);
    add("z_up", z_up_scene);
    add("crowds_1e6_apart", far_crowds_scene);
    add("stray_at_1e30", stray_agent_scene);
    add("ranges_2_to_200", mixed_ranges_scene);
    add("one_unlimited_range", one_unlimited_scene);
    add("ten_observers", ten_observers_scene, {1'000'000});
    add("one_target", one_target_scene, {1'000'000});
    add("all_on_one_point", one_point_scene, {2000});
    add("distant_camp", distant_camp_scene, {100'000});
    add("own_tile", own_tile_scene, {100'000});
    add("dead_pool", dead_pool_scene, {100'000});
    return table;
}

template <int D>
Trial search_trial(MakeScene make, std::size_t n) {
    const auto world = std::make_shared<World<D>>(make(n));
    Trial trial{{library_on(world)}, facts_of(world)};
    if (world->scene().nearest != 0)
        add_peers(world, true, trial);
    trial.contenders.push_back(library_on(std::make_shared<World<D>>(uniform_scene(n)), "uniform"));
    return trial;
}

Table search_table() {
    Table table{"search", "Scenes that can make a search quadratic", "ms per frame", 1e6, 15, 0.3};
    const auto add = [&](const std::string& name, std::size_t small, MakeScene make,
                         MakeScene flat = nullptr) {
        for (const std::size_t n : {small, 10 * small})
            table.rows.push_back({name, n, [=] { return search_trial<3>(make, n); }});
        for (const std::size_t n : {small, 10 * small})
            table.rows.push_back({name + ":2d", n, [=] { return search_trial<2>(flat ? flat : make, n); }});
    };
    add("zombies", 2000, zombies_scene);
    add("armies", 2000, armies_scene);
    add("armies:range_100", 2000, armies_at_100_scene);
    add("blob", 4000, blob_scene);
    add("one_point", 3000, nearest_on_one_point_scene);
    add("roads", 100'000, roads_scene);
    add("towers", 100'000, towers_scene, flat_towers_scene);
    add("giants", 10'000, giants_scene);
    return table;
}

const Registration frames(frame_table);
const Registration awkward_scenes(awkward_table);
const Registration search_scenes(search_table);

} // namespace

bool add_perception_peer(PerceptionPeer peer) {
    perception_peers().push_back(std::move(peer));
    return true;
}

} // namespace bench
