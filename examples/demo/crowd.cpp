#include "crowd.hpp"

#include <sightlane/sightlane.hpp>

namespace demo {
namespace {

constexpr float frame_seconds = 1.0F / 30.0F;
constexpr float player_step = 5.0F * frame_seconds;
constexpr float chase_step = 4.0F * frame_seconds;
constexpr float patrol_step = 1.4F * frame_seconds;
constexpr float turn_radians = 3.0F * frame_seconds;
/// The tile that holds a ray's end never blocks it, so a walker looks further than a step and a tile's
/// diagonal.
constexpr float tiles_looked_ahead = 1.7F;

} // namespace

void perceive(const Agents& agents, sl::Cone cone, const sl::Occluders2& walls, sl::Perception2& sight) {
    const auto& [position, forward] = agents;
    check(sight.update(
        {.eye = position, .forward = forward, .cone = cone, .self = sl::same_index, .occluders = walls},
        {.position = position}));
}

Crowd::Crowd(const Town& town, std::size_t count, std::uint32_t seed)
    : guards{sl::Vec2Buffer(count), sl::Vec2Buffer(count)}, player(town.middle()), chasing(count),
      town_(town), wall_distance_(tiles_looked_ahead * town.grid.cell_size), ahead_(count), backward_(count),
      walking_(count), turning_(count) {
    levels::Dice dice(seed);
    sl::FloatBuffer heading_degrees(count);
    for (std::size_t i = 0; i < count; ++i) {
        guards.position.set(i, town.in_metres(town.open.random_point(dice)));
        heading_degrees.set(i, 360 * dice.fraction());
    }
    check(sl::direction_from_degrees(heading_degrees, guards.forward));
}

void Crowd::look_for_player(sl::Cone cone) {
    check(lookout_.update(
        {.eye = guards.position, .forward = guards.forward, .cone = cone, .occluders = town_.walls},
        {.position = player}));
    std::span<const std::uint32_t> watchers;
    check(lookout_.observers_of(0, watchers));
    chasing.resize(0);
    chasing.resize(guards.position.size());
    for (const std::uint32_t guard : watchers)
        chasing.set(guard, true);
}

void Crowd::move_player() {
    const auto on = [&](float metres) {
        return sl::Vec2{player.x + metres * player_forward_.x, player.y + metres * player_forward_.y};
    };
    sl::MaskBuffer clear(1);
    check(sl::line_of_sight(player, on(wall_distance_), town_.obstacles, clear));
    if (clear[0])
        player = on(player_step);
    else
        player_forward_ = {-player_forward_.y, player_forward_.x};
}

void Crowd::chase(sl::Cone cone) {
    auto& [position, forward] = guards;
    move_player();
    look_for_player(cone);

    check(sl::turn_to_face(forward, position, player, turn_radians, forward, {.where = chasing}));
    // A guard may see the player across water, and then waits on the bank.
    check(sl::move_towards(position, player, chase_step, ahead_));
    check(town_.obstacles.solid_at(ahead_, walking_));
    check(sl::mask_and_not(chasing, walking_, walking_));
    check(sl::select(walking_, ahead_, position, position));

    check(sl::add_scaled(position, forward, wall_distance_, ahead_));
    check(sl::line_of_sight(position, ahead_, town_.obstacles, walking_));
    check(sl::mask_and_not(walking_, chasing, walking_));
    check(sl::add_scaled(position, forward, patrol_step, position, {.where = walking_}));

    check(sl::mask_or(walking_, chasing, turning_));
    check(sl::mask_not(turning_, turning_));
    check(sl::scale(forward, -1.0F, backward_));
    check(sl::rotate_towards(forward, backward_, turn_radians, forward, {.where = turning_}));
}

} // namespace demo
