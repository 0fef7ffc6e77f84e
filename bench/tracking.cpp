// A frame of tracking among moving agents, beside the perception under it and the same logic on a hash map.
#include "harness/byte_counter.hpp"
#include "harness/random.hpp"
#include "peers/map_tracker.hpp"
#include "scenes.hpp"

#include <algorithm>
#include <memory>

namespace bench {
namespace {

struct Workload {
    const char* name;
    bool walls = false;
    bool turnover = false; ///< One agent in 1,000 is replaced each frame.
    int frames_per_second = 60;

    [[nodiscard]] float frame_seconds() const { return 1.0F / static_cast<float>(frames_per_second); }
    /// Long enough for the first memories to be forgotten.
    [[nodiscard]] int frames_to_settle() const { return 2 * frames_per_second + 10; }
};

/// The uniform scene with random ids. Each contender has its own, since each moves it at its own pace.
class Walkers {
public:
    Walkers(std::size_t n, Workload workload)
        : scene(uniform_scene(n)), workload_(workload), gait_(n, workload.frame_seconds()) {
        for (std::size_t i = 0; i < n; ++i)
            ids_.push_back(new_id());
    }

    void walk() {
        ++frames_;
        gait_.step(scene);
        for (std::size_t i = 0; workload_.turnover && i < ids_.size() / 1000; ++i)
            ids_[random_.below(ids_.size())] = new_id();
    }

    [[nodiscard]] sl::TrackingFrame frame() const {
        return {frames_ * double{workload_.frame_seconds()}, ids_, ids_, sl::Cone::from_fov_degrees(110, 18)};
    }

    [[nodiscard]] sl::TrackingOptions options() const {
        return {.occlusion = workload_.walls,
                .ray_budget = static_cast<std::uint32_t>(ids_.size() / 2),
                .memory_seconds = 2,
                .fill_per_second = 4,
                // These are the defaults. They are given so that a baseline has the same events to make.
                .fill_on_gain = true,
                .edge_visibility = 0.25F};
    }

    Scene scene;

private:
    std::uint64_t new_id() { return std::uint64_t{random_.below(1U << 31)} << 32 | ++spawned_; }

    Workload workload_;
    Gait gait_;
    Random random_{3};
    std::uint32_t frames_ = 0, spawned_ = 0;
    std::vector<std::uint64_t> ids_;
};

/// Stands in for physics at next to no cost: a wall every 40 units.
bool is_clear(float from_x, float to_x) {
    return static_cast<int>(from_x * 0.025F) == static_cast<int>(to_x * 0.025F);
}

struct Tracked {
    explicit Tracked(Walkers start) : walkers(std::move(start)) {}

    void step() {
        walkers.walk();
        const Scene& scene = walkers.scene;
        must(tracker.update(scene.observers(), scene.targets(), walkers.frame(), walkers.options()));
        const sl::Rays3 rays = tracker.rays();
        clear.assign(sl::mask_words(rays.size()), 0);
        for (std::size_t i = 0; i < rays.size(); ++i)
            clear[i / 64] |= std::uint64_t{is_clear(rays.from.x()[i], rays.to.x()[i])} << i % 64;
        must(tracker.answer(rays.ticket, sl::MaskView(clear.data(), rays.size())));
    }

    Walkers walkers;
    std::size_t bytes_held = 0;
    sl::Tracker3 tracker{counting_into(bytes_held)};
    std::vector<std::uint64_t> clear;
};

void check_pairs_in_view(const Tracked& tracked) {
    sl::Perception3 sight;
    must(sight.update(tracked.walkers.scene.observers(), tracked.walkers.scene.targets()));
    if (tracked.tracker.pair_count() != sight.pair_count())
        fail("the tracker has another count of pairs in view than perception");
}

void check_same(std::span<const sl::SightEvent> events, const std::vector<MapTracker::Key>& keys) {
    const auto same = [](const sl::SightEvent& event, const MapTracker::Key& key) {
        return MapTracker::Key(event.observer, event.target) == key;
    };
    if (!std::equal(events.begin(), events.end(), keys.begin(), keys.end(), same))
        fail("the tracker and the hash map give different events");
}

Contender on_a_hash_map(const Walkers& start, Workload workload) {
    const auto walkers = std::make_shared<Walkers>(start);
    const auto map = std::make_shared<MapTracker>();
    const auto step = [walkers, map] {
        walkers->walk();
        map->update(walkers->scene.observers(), walkers->scene.targets(), walkers->frame(),
                    walkers->options());
        for (const MapTracker::Ray& ray : map->rays)
            ray.answer(is_clear(ray.from.x, ray.to.x));
    };
    const auto settle_beside_the_tracker = [=] {
        Tracked ours(*walkers);
        for (int frame = 0; frame < workload.frames_to_settle(); ++frame) {
            ours.step();
            step();
            check_same(ours.tracker.gained(), map->gained);
            check_same(ours.tracker.lost(), map->lost);
            check_same(ours.tracker.alerted(), map->alerted);
        }
    };
    return {.name = "unordered_map", .run = step, .prepare = settle_beside_the_tracker};
}

Contender perception_alone(const Walkers& start) {
    return {"perception",
            [walkers = std::make_shared<Walkers>(start), sight = std::make_shared<sl::Perception3>()] {
                walkers->walk();
                must(sight->update(walkers->scene.observers(), walkers->scene.targets()));
            }};
}

Trial tracking_trial(std::size_t n, Workload workload) {
    const Walkers start(n, workload);
    const auto ours = std::make_shared<Tracked>(start);
    Trial trial{on_each_backend({"", [ours] { ours->step(); }, 1, [ours] { check_pairs_in_view(*ours); }})};
    trial.contenders[0].prepare = [ours, workload] {
        for (int frame = 0; frame < workload.frames_to_settle(); ++frame)
            ours->step();
    };
    // With more agents, the hash map takes minutes to settle.
    if (n <= 10'000)
        trial.contenders.push_back(on_a_hash_map(start, workload));
    trial.contenders.push_back(perception_alone(start));
    trial.facts = [ours] {
        const sl::Tracker3& tracker = ours->tracker;
        const std::size_t events = tracker.gained().size() + tracker.lost().size() + tracker.alerted().size();
        return Facts{{"pairs", static_cast<double>(tracker.pair_count())},
                     {"events", static_cast<double>(events)},
                     {"rays", static_cast<double>(tracker.rays().size())},
                     {"MB", static_cast<double>(ours->bytes_held) / 1e6}};
    };
    return trial;
}

Table tracking_table() {
    Table table{"tracking", "Tracking, with the perception under it", "ms per frame", 1e6, 21, 0.4};
    const auto add = [&](Workload workload, std::size_t n, Runs runs) {
        table.rows.push_back({workload.name, n, [=] { return tracking_trial(n, workload); }, runs});
    };
    const Workload open{.name = "open"}, walls{.name = "walls", .walls = true};
    add(open, 10'000, Runs::by_default);
    add(open, 100'000, Runs::by_default);
    add(walls, 10'000, Runs::by_default);
    add(walls, 100'000, Runs::on_request);
    add({.name = "walls_and_spawns", .walls = true, .turnover = true}, 10'000, Runs::on_request);
    add({.name = "open:10hz", .frames_per_second = 10}, 10'000, Runs::by_default);
    add({.name = "walls:10hz", .walls = true, .frames_per_second = 10}, 10'000, Runs::on_request);
    return table;
}

const Registration registration(tracking_table);

} // namespace
} // namespace bench
