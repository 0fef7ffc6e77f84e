// A frame of tracking among moving agents, beside the perception under it and the same logic on a hash map.
#include "harness/random.hpp"
#include "peers/map_tracker.hpp"
#include "scenes.hpp"

#include <sightlane/arithmetic.hpp>

#include <algorithm>
#include <memory>

namespace bench {
namespace {

constexpr float frame_seconds = 1.0F / 60;

struct Workload {
    const char* name;
    bool walls;
    bool turnover;
};

/// The uniform scene at 60 frames a second, with everyone walking at 1 to 5 units a second and turning at 0.2
/// to 1 radians a second. Ids are random. With turnover, one agent in 1,000 is replaced each frame.
class Walkers {
public:
    Walkers(std::size_t n, Workload workload) : scene(uniform_scene(n)), workload_(workload) {
        for (std::size_t i = 0; i < n; ++i) {
            ids_.push_back(new_id());
            stride_.push_back(random_.uniform(1, 5) * frame_seconds);
            const float turn = random_.uniform(0.2F, 1) * (random_.coin() ? frame_seconds : -frame_seconds);
            turn_.push_back({std::cos(turn), std::sin(turn)});
        }
    }

    void walk() {
        ++frames_;
        must(sl::add_scaled(scene.position, scene.forward, stride_, scene.position));
        const std::span<float> x = scene.forward.x(), z = scene.forward.z();
        for (std::size_t i = 0; i < x.size(); ++i) {
            const float turned = x[i] * turn_[i].x - z[i] * turn_[i].y;
            z[i] = x[i] * turn_[i].y + z[i] * turn_[i].x;
            x[i] = turned;
        }
        for (std::size_t i = 0; workload_.turnover && i < ids_.size() / 1000; ++i)
            ids_[random_.below(ids_.size())] = new_id();
    }

    [[nodiscard]] sl::TrackingFrame frame() const {
        return {frames_ * double{frame_seconds}, ids_, ids_, sl::Cone::from_fov_degrees(110, 18)};
    }

    [[nodiscard]] sl::TrackingOptions options() const {
        return {.occlusion = workload_.walls,
                .ray_budget = static_cast<std::uint32_t>(ids_.size() / 2),
                .memory_seconds = 2,
                .fill_per_second = 4};
    }

    Scene scene;

private:
    std::uint64_t new_id() { return std::uint64_t{random_.below(1U << 31)} << 32 | ++spawned_; }

    Workload workload_;
    Random random_;
    std::uint32_t frames_ = 0, spawned_ = 0;
    std::vector<std::uint64_t> ids_;
    std::vector<float> stride_;
    std::vector<sl::Vec2> turn_;
};

/// Stands in for physics at next to no cost: a wall every 40 units.
bool is_clear(float from_x, float to_x) {
    return static_cast<int>(from_x * 0.025F) == static_cast<int>(to_x * 0.025F);
}

/// Each contender has a world of its own, since each moves it at its own pace.
struct Race {
    Race(std::size_t n, Workload workload) : ours(n, workload), theirs(ours), plain(ours) {
        // Long enough for the first memories to be forgotten.
        for (int frame = 0; frame < 130; ++frame) {
            track();
            track_on_map();
            plain.walk();
            check_same(tracker.gained(), map.gained);
            check_same(tracker.lost(), map.lost);
            check_same(tracker.alerted(), map.alerted);
        }
    }

    static void check_same(std::span<const sl::SightEvent> events, const std::vector<MapTracker::Key>& keys) {
        const auto same = [](const sl::SightEvent& event, const MapTracker::Key& key) {
            return MapTracker::Key(event.observer, event.target) == key;
        };
        if (!std::equal(events.begin(), events.end(), keys.begin(), keys.end(), same))
            fail("the tracker and the hash map give different events");
    }

    void track() {
        ours.walk();
        must(tracker.update(ours.scene.observers(), ours.scene.targets(), ours.frame(), ours.options()));
        const sl::Rays3 rays = tracker.rays();
        clear.assign(sl::mask_words(rays.size()), 0);
        for (std::size_t i = 0; i < rays.size(); ++i)
            clear[i / 64] |= std::uint64_t{is_clear(rays.from.x()[i], rays.to.x()[i])} << i % 64;
        must(tracker.answer(rays.ticket, sl::MaskView(clear.data(), rays.size())));
    }

    void track_on_map() {
        theirs.walk();
        map.update(theirs.scene.observers(), theirs.scene.targets(), theirs.frame(), theirs.options());
        for (const MapTracker::Ray& ray : map.rays)
            ray.answer(is_clear(ray.from.x, ray.to.x));
    }

    void perceive() {
        plain.walk();
        must(perception.update(plain.scene.observers(), plain.scene.targets()));
    }

    Walkers ours, theirs, plain;
    sl::Tracker3 tracker;
    MapTracker map;
    sl::Perception3 perception;
    std::vector<std::uint64_t> clear;
};

std::optional<double> cost_over_perception(const Samples& samples) {
    const std::optional<double> whole = speed_up({own_name()}, "perception")(samples);
    return whole ? std::optional(*whole - 1) : std::nullopt;
}

Trial tracking_trial(std::size_t n, Workload workload) {
    const auto race = std::make_shared<Race>(n, workload);
    const sl::Tracker3& tracker = race->tracker;
    Trial trial{on_each_backend({"", [race] { race->track(); }})};
    trial.contenders.push_back(
        {.name = "unordered_map", .run = [race] { race->track_on_map(); }, .is_peer = true});
    trial.contenders.push_back({"perception", [race] { race->perceive(); }});
    trial.facts = {{"pairs", static_cast<double>(tracker.pair_count())},
                   {"events", static_cast<double>(tracker.gained().size() + tracker.lost().size() +
                                                  tracker.alerted().size())},
                   {"rays", static_cast<double>(tracker.rays().size())}};
    trial.targets = {
        {"Speed over std::unordered_map, perception included", speed_up({"unordered_map"}), Limit::at_least,
         5},
        {"Time added to perception, over perception's", cost_over_perception, Limit::at_most, 2}};
    return trial;
}

Table tracking_table() {
    Table table{"tracking", "Tracking, with the perception under it", "ms per frame", 1e6, 21, 0.4};
    for (const Workload workload : {Workload{"open", false, false}, Workload{"walls", true, false},
                                    Workload{"walls_and_spawns", true, true}})
        table.rows.push_back(
            {workload.name, 10'000, [workload] { return tracking_trial(10'000, workload); }});
    return table;
}

const Registration registration(tracking_table);

} // namespace
} // namespace bench
