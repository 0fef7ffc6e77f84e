// A tracker as the manual recommends it, with walls as `occluders` and default options, among agents who walk
// in a town of tiles for long enough that their memories expire.
#include "harness/byte_counter.hpp"
#include "harness/threads.hpp"
#include "scenes.hpp"
#include "tile_levels.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>

namespace bench {
namespace {

constexpr int frames_per_second = 60;

enum class Deaths { none, one_a_frame };

class Town {
public:
    Town(std::size_t n, Deaths deaths, float memory_seconds)
        : deaths_(deaths), memory_seconds_(memory_seconds) {
        const auto side = static_cast<std::uint32_t>(6.27 * std::sqrt(static_cast<double>(n)));
        map_ = levels::town(side, side);
        must(walls_.set({.width = side, .height = side}, map_.solid));
        const levels::OpenTiles open(map_);
        for (std::size_t i = 0; i < n; ++i) {
            const float radians = 6.2831853F * dice_.fraction();
            position_.push_back(open.random_point(dice_));
            forward_.push_back({std::cos(radians), std::sin(radians)});
            ids_.push_back(new_id());
        }
    }

    /// The walk is part of the frame, and is spread over its threads as a game's would be.
    void play(const sl::Executor& executor) {
        must(sl::for_each_range(executor, ids_.size(), [this](sl::Range range) { return walk(range); }));
        if (deaths_ == Deaths::one_a_frame)
            must(tracker.forget_target(std::exchange(ids_[frames_ * 7919 % ids_.size()], new_id())));
        must(tracker.update(observers(), {.position = position_},
                            {static_cast<double>(++frames_) / frames_per_second, ids_, ids_},
                            {.memory_seconds = memory_seconds_, .query = {.executor = executor}}));
    }

    void settle() {
        while (frames_ < std::size_t{11} * frames_per_second)
            play({});
    }

    void look(sl::Perception2& sight) const { must(sight.update(observers(), {.position = position_})); }

    void check() const {
        sl::Perception2 sight;
        look(sight);
        for (std::size_t i = 0; i < ids_.size(); ++i)
            if (!std::ranges::is_permutation(sight.targets_of(i), tracker.targets_of(i)))
                fail("the tracker sees other targets than perception");
    }

    std::size_t bytes_held = 0;
    sl::Tracker2 tracker{counting_into(bytes_held)};

private:
    [[nodiscard]] sl::Observers2 observers() const {
        return {.eye = position_,
                .forward = forward_,
                .cone = sl::Cone::from_fov_degrees(120, 20),
                .self = sl::same_index,
                .occluders = walls_};
    }

    /// Three tiles a second. One that meets a wall or the edge turns by a third of a circle.
    sl::Status walk(sl::Range range) {
        const std::span<float> x = position_.x(), y = position_.y(), ahead_x = forward_.x(),
                               ahead_y = forward_.y();
        for (std::size_t i = range.first; i < range.first + range.count; ++i) {
            const float next_x = x[i] + 0.05F * ahead_x[i], next_y = y[i] + 0.05F * ahead_y[i];
            if (std::min(next_x, next_y) > 0 && std::max(next_x, next_y) < static_cast<float>(map_.width) &&
                !map_.is_solid(static_cast<int>(next_x), static_cast<int>(next_y))) {
                x[i] = next_x;
                y[i] = next_y;
            } else {
                forward_.set(i, {-0.5F * ahead_x[i] - 0.8660254F * ahead_y[i],
                                 0.8660254F * ahead_x[i] - 0.5F * ahead_y[i]});
            }
        }
        return sl::Status::ok;
    }

    std::uint64_t new_id() {
        return static_cast<std::uint64_t>(dice_.fraction() * 0x1p24F) << 32 | ++spawned_;
    }

    Deaths deaths_;
    float memory_seconds_;
    levels::Dice dice_{1};
    levels::TileMap map_;
    sl::TileOccluder walls_;
    sl::Vec2Buffer position_, forward_;
    std::vector<std::uint64_t> ids_;
    std::size_t frames_ = 0;
    std::uint32_t spawned_ = 0;
};

Contender playing(const std::string& name, const std::shared_ptr<Town>& town) {
    return {name, [town] { town->play({}); }, 1, [town] { town->check(); }, [town] { town->settle(); }};
}

Trial town_trial(std::size_t n, float memory_seconds) {
    const auto town = std::make_shared<Town>(n, Deaths::none, memory_seconds);
    const ThreadedFrame frame = [town](const sl::Executor& executor) { town->play(executor); };
    Trial trial{
        {playing(own_name(), town),
         {"two_threads", on_two_threads(frame), 1, [town] { town->check(); }},
         {"perception", [town, sight = std::make_shared<sl::Perception2>()] { town->look(*sight); }}}};
    if (n <= 10'000)
        trial.contenders.push_back(
            playing("with_deaths", std::make_shared<Town>(n, Deaths::one_a_frame, memory_seconds)));
    trial.facts = [town, frame] {
        const sl::Tracker2& tracker = town->tracker;
        return Facts{{"pairs", static_cast<double>(tracker.pair_count())},
                     {"events", static_cast<double>(tracker.gained().size() + tracker.lost().size())},
                     {"MB", static_cast<double>(town->bytes_held) / 1e6},
                     {"%serial", 100 * serial_share(frame)}};
    };
    return trial;
}

Table frames_table() {
    return {"tracking_frames",
            "Tracking among walls",
            "ms per frame",
            1e6,
            21,
            0.6,
            {{"tiles:town", 10'000, [] { return town_trial(10'000, 10); }, Runs::by_default},
             {"tiles:town", 100'000, [] { return town_trial(100'000, 10); }},
             {"tiles:town:unlimited_memory", 10'000, [] { return town_trial(10'000, sl::unlimited); }}}};
}

const Registration registration(frames_table);

} // namespace
} // namespace bench
