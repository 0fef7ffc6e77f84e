#include "crowd.hpp"

#include <sightlane/sightlane.hpp>

#include <bit>
#include <numeric>

namespace playground {
namespace {

constexpr float metres_per_second = 1.4F, radians_per_second = 3;
/// The tile that holds a ray's end never blocks it, so this is more than a step and a tile's diagonal.
constexpr float metres_looked_ahead = 1.7F;
/// Keeps the page answering when the sliders ask for too much.
constexpr std::size_t max_rays = 4'000'000;
constexpr std::uint64_t player_id = ~std::uint64_t{0};

} // namespace

Crowd::Crowd(const Level& level, std::uint32_t guards, sl::Vec2 player_position)
    : position(guards + 1), forward(guards), ids_(guards), scratch_(guards), walking_(guards),
      turning_(guards) {
    std::iota(ids_.begin(), ids_.end(), std::uint64_t{0});
    levels::Dice dice(1);
    sl::FloatBuffer degrees(guards);
    for (std::uint32_t guard = 0; guard < guards; ++guard) {
        position.set(guard, level.random_point(dice));
        degrees.set(guard, 360 * dice.fraction());
    }
    check(sl::direction_from_degrees(degrees, forward));
    position.set(player(), player_position);
    post_first_guard(level);
}

void Crowd::post_first_guard(const Level& level) {
    const sl::Vec2 goal = position[player()];
    sl::MaskBuffer clear(1);
    for (const float metres : {12.0F, 6.0F, 3.0F})
        for (const sl::Vec2 way : {sl::Vec2{1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
            const sl::Vec2 post{goal.x - metres * way.x, goal.y - metres * way.y};
            check(sl::line_of_sight(post, goal, level.walls(), clear));
            if (clear[0] && level.is_free(post)) {
                position.set(0, post);
                forward.set(0, way);
                return;
            }
        }
}

void Crowd::copy_from(const Crowd& other) {
    position = other.position;
    forward = other.forward;
    selected = other.selected;
    clock = other.clock;
    check(tracker_.copy_from(other.tracker_));
    ids_ = other.ids_;
    scratch_.resize(player());
    walking_.resize(player());
    turning_.resize(player());
}

/// A guard walks on while the way ahead is clear, and otherwise turns.
void Crowd::walk(const Level& level, float seconds) {
    const sl::Vec2Span guards = position.subspan(0, player());
    check(sl::add_scaled(guards, forward, metres_looked_ahead, scratch_));
    check(sl::line_of_sight(guards, scratch_, level.walls(), walking_));
    check(sl::mask_not(walking_, turning_));
    walking_.set(selected, false);
    turning_.set(selected, false);
    check(sl::add_scaled(guards, forward, metres_per_second * seconds, guards, {.where = walking_}));
    check(sl::scale(forward, -1.0F, scratch_));
    check(sl::rotate_towards(forward, scratch_, radians_per_second * seconds, forward, {.where = turning_}));
}

sl::Observers2 Crowd::observers(const Level& level, const Tuning& tuning) const {
    return {.eye = position.subspan(0, player()),
            .forward = forward,
            .cone = tuning.cone(),
            .self = sl::same_index,
            .occluders = level.walls()};
}

bool Crowd::step(const Level& level, const Tuning& tuning, float seconds) {
    clock += seconds;
    if (tuning.walking)
        walk(level, seconds);

    sl::Observers2 guards = observers(level, tuning);
    const sl::Status status = sight.update(guards, {.position = position}, {.max_rays = max_rays});
    if (status == sl::Status::too_many_pairs)
        return false;
    check(status);

    guards.self = {}; // The tracker's target 0 is the player, not guard 0.
    check(tracker_.update(guards, {.position = position[player()]},
                          {.seconds = clock, .observer_ids = ids_, .target_ids = {&player_id, 1}},
                          {.fill_per_second = tuning.fill_per_second}));
    return true;
}

std::optional<sl::Contact2> Crowd::contact(std::uint32_t guard) const {
    return tracker_.contact(guard, player_id);
}

sl::SightReason Crowd::explain(const Level& level, const Tuning& tuning, std::uint32_t target) const {
    sl::Explanation explanation;
    check(sl::explain(observers(level, tuning), {.position = position}, selected, target, explanation));
    return explanation.reason;
}

std::uint64_t Crowd::hash() const {
    // FNV-1a, a word at a time.
    std::uint64_t sum = 0xcbf29ce484222325U;
    const auto add = [&](std::uint32_t word) { sum = (sum ^ word) * 0x100000001b3U; };
    for (std::uint32_t guard = 0; guard < player(); ++guard) {
        const float meter = contact(guard).value_or(sl::Contact2{}).awareness;
        for (const float value :
             {position[guard].x, position[guard].y, forward[guard].x, forward[guard].y, meter})
            add(std::bit_cast<std::uint32_t>(value));
        for (const std::uint32_t target : sight.targets_of(guard))
            add(target);
    }
    return sum;
}

} // namespace playground
