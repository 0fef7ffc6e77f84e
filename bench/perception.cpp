// A frame of perception, from building the index to writing every pair: beside its peers, and on awkward
// scenes.
#include "pair_checks.hpp"

#include <sightlane/selection.hpp>

#ifdef SIGHTLANE_BENCH_TBB
#include <sightlane/tbb.hpp>
#endif

#include <memory>
#include <new>

namespace bench {
namespace {

using MakeScene = Scene (*)(std::size_t);

std::vector<std::pair<std::string, FindPairs>>& perception_peers() {
    static std::vector<std::pair<std::string, FindPairs>> peers;
    return peers;
}

/// A scene and the object that perceives it, with the bytes it holds counted.
struct World {
    // The third frame is steady: the last good result is kept while the next is built.
    explicit World(Scene made) : scene(std::move(made)) {
        for (int frame = 0; frame < 3; ++frame)
            update();
    }

    void update(const sl::Query& query = {}) {
        must(sight.update(scene.observers(), scene.targets(), query));
    }

    static void* allocate(void* held, std::size_t size, std::size_t alignment) {
        *static_cast<std::size_t*>(held) += size;
        return ::operator new (size, std::align_val_t{alignment}, std::nothrow);
    }

    static void deallocate(void* held, void* block, std::size_t size, std::size_t alignment) {
        *static_cast<std::size_t*>(held) -= size;
        ::operator delete (block, std::align_val_t{alignment});
    }

    [[nodiscard]] double agents() const { return static_cast<double>(scene.agent_count()); }
    [[nodiscard]] double pairs() const { return static_cast<double>(sight.pair_count()); }

    Scene scene;
    std::size_t bytes_held = 0;
    sl::Perception3 sight{{allocate, deallocate, &bytes_held}};
};

using SharedWorld = std::shared_ptr<World>;

Contender frames_of(const SharedWorld& world, std::string name, double units) {
    return {std::move(name), [world] { world->update(); }, units,
            [world] { check_against_in_cone(world->scene, world->sight); }};
}

std::map<std::string, double> facts_of(const World& world) {
    return {{"pairs/agent", world.pairs() / world.agents()},
            {"bytes/agent", (static_cast<double>(world.bytes_held) - 4 * world.pairs()) / world.agents()}};
}

Contender peer_of(const SharedWorld& world, std::string name, std::function<void(PairLists&)> find_pairs) {
    const auto pairs = std::make_shared<PairLists>();
    return {.name = std::move(name),
            .run = [pairs, find_pairs = std::move(find_pairs)] { find_pairs(*pairs); },
            .check = [world, pairs] { check_same_pairs(world->scene, world->sight, *pairs); },
            .is_peer = true};
}

Crowd crowd_of(const Scene& scene) {
    Crowd crowd{{}, {}, scene.cone.min_cosine(), scene.cone.range()};
    for (std::size_t i = 0; i < scene.position.size(); ++i) {
        crowd.position.push_back({scene.position[i].x, scene.position[i].y, scene.position[i].z});
        crowd.forward.push_back({scene.forward[i].x, scene.forward[i].y, scene.forward[i].z});
    }
    return crowd;
}

Contender brute_force(const SharedWorld& world) {
    const std::size_t n = world->scene.position.size();
    return peer_of(world, "brute", [world, n, seen = sl::MaskBuffer(n)](PairLists& pairs) mutable {
        const sl::Observers3 observers = world->scene.observers();
        pairs.starts.resize(n + 1);
        for (std::size_t i = 0; i < n; ++i) {
            look_at_all(observers, i, observers.eye, seen);
            if (pairs.targets.size() < pairs.starts[i] + n)
                pairs.targets.resize(2 * (pairs.starts[i] + n));
            std::size_t count = 0;
            must(sl::to_indices(seen, std::span(pairs.targets).subspan(pairs.starts[i]), count));
            pairs.starts[i + 1] = pairs.starts[i] + count;
        }
    });
}

void add_two_threads([[maybe_unused]] const SharedWorld& world, [[maybe_unused]] Trial& trial) {
#ifdef SIGHTLANE_BENCH_TBB
    const auto arena = std::make_shared<tbb::task_arena>(2);
    Contender threaded = frames_of(world, "two_threads", 1);
    threaded.run = [world, arena] { world->update({.executor = sl::tbb_executor(*arena)}); };
    trial.contenders.push_back(threaded);
#endif
}

void add_frame_targets(std::size_t n, Trial& trial) {
    std::vector<Target>& targets = trial.targets;
    if (n <= 1000)
        targets.push_back({"Speed over a brute-force in_cone loop", speed_up({"brute"}), Limit::at_least, 1});
    if (n == 10'000 || n == 100'000) {
        const auto memory = [bytes = trial.facts.at("bytes/agent")](const Samples&) { return bytes; };
        targets.push_back({"Speed over nanoflann", speed_up({"nanoflann"}), Limit::at_least, 16, 40});
        targets.push_back({"Speed over the scalar grid", speed_up({"grid"}), Limit::at_least, 7, 16});
        targets.push_back({"Bytes held per agent, beyond 4 a pair", memory, Limit::at_most, 96, 48});
    }
    if (n == 100'000)
        targets.push_back({"Speed of two threads over one", speed_up({own_name()}, "two_threads"),
                           Limit::at_least, 1.6, 1.9});
    if (n == 1'000'000)
        targets.push_back({"Time per agent over that at 100,000", speed_up({own_name()}, "ten_tenths"),
                           Limit::at_most, 1.5, 1.1});
}

Trial frame_trial(MakeScene make, std::size_t n) {
    const auto world = std::make_shared<World>(make(n));
    Trial trial{on_each_backend(frames_of(world, "", 1)), {}, facts_of(*world)};
    const auto crowd = std::make_shared<const Crowd>(crowd_of(world->scene));
    for (const auto& [name, find_pairs] : perception_peers())
        trial.contenders.push_back(
            peer_of(world, name, [crowd, find = find_pairs](PairLists& pairs) { find(*crowd, pairs); }));
    if (n <= 10'000)
        trial.contenders.push_back(brute_force(world));
    add_two_threads(world, trial);
    if (n == 1'000'000)
        trial.contenders.push_back(frames_of(std::make_shared<World>(make(n / 10)), "ten_tenths", 0.1));
    add_frame_targets(n, trial);
    return trial;
}

Table frame_table() {
    Table table{"perception", "Perception", "ms per frame", 1e6, 21, 0.8};
    for (const std::size_t n : {16U, 100U, 1000U, 10'000U, 100'000U, 1'000'000U})
        table.rows.push_back({"uniform", n, [n] { return frame_trial(uniform_scene, n); }});
    for (const std::size_t n : {10'000U, 100'000U})
        table.rows.push_back({"clustered", n, [n] { return frame_trial(clustered_scene, n); }});
    return table;
}

Trial awkward_trial(MakeScene make, std::size_t n) {
    const auto awkward = std::make_shared<World>(make(n));
    const auto uniform = std::make_shared<World>(uniform_scene(n <= 10'000 ? 10'000 : 100'000));
    return {{frames_of(awkward, own_name(), awkward->agents() + awkward->pairs()),
             frames_of(uniform, "uniform", uniform->agents() + uniform->pairs())},
            {{"Time per agent or pair over the uniform scene's", speed_up({own_name()}, "uniform"),
              Limit::at_most, 4}},
            facts_of(*awkward)};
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

const Registration frames(frame_table);
const Registration awkward_scenes(awkward_table);

} // namespace

bool add_perception_peer(std::string name, FindPairs find_pairs) {
    perception_peers().emplace_back(std::move(name), std::move(find_pairs));
    return true;
}

} // namespace bench
