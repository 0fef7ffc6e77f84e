#include "crowd.hpp"

#include <sightlane/sightlane.hpp>

#include <cmath>
#include <random>
#include <stdexcept>

namespace demo {
namespace {

constexpr float square_metres_per_guard = 39.27F; // 32 guards within 20 m of each.
constexpr float frame_seconds = 1.0F / 30.0F;
constexpr float player_step = 5.0F * frame_seconds;
constexpr float chase_step = 4.0F * frame_seconds;
constexpr float patrol_step = 1.4F * frame_seconds;
constexpr float turn_radians = 3.0F * frame_seconds;

} // namespace

void check(sl::Status status) {
    if (status == sl::Status::too_many_pairs)
        throw std::runtime_error("too_many_pairs: one frame has more sightings than fit in a gigabyte; lower "
                                 "--range, --fov or the number of agents");
    if (status != sl::Status::ok)
        throw std::runtime_error(sl::to_string(status));
}

void perceive(const Agents& agents, sl::Cone cone, sl::Perception2& sight) {
    check(sight.update(
        {.eye = agents.position, .forward = agents.forward, .cone = cone, .self = sl::same_index},
        {.position = agents.position}));
}

Crowd::Crowd(std::size_t count, std::uint32_t seed)
    : guards{sl::Vec2Buffer(count), sl::Vec2Buffer(count)}, chasing(count), patrolling(count) {
    // The standard fixes this engine's output, but not that of its distributions.
    std::mt19937 random(seed);
    const auto centered = [&](float width) {
        return (static_cast<float>(random() >> 8) * 0x1p-24F - 0.5F) * width;
    };
    const float side = std::sqrt(static_cast<float>(count) * square_metres_per_guard);
    sl::FloatBuffer heading_degrees(count);
    for (std::size_t i = 0; i < count; ++i) {
        guards.position.set(i, {centered(side), centered(side)});
        heading_degrees.set(i, centered(360.0F));
    }
    check(sl::direction_from_degrees(heading_degrees, guards.forward));
}

void Crowd::chase(sl::Cone cone) {
    auto& [position, forward] = guards;
    player.x += player_step;

    check(sl::in_cone(position, forward, cone, player, chasing));
    check(sl::turn_to_face(forward, position, player, turn_radians, forward, {.where = chasing}));
    check(sl::move_towards(position, player, chase_step, position, {.where = chasing}));
    check(sl::mask_not(chasing, patrolling));
    check(sl::add_scaled(position, forward, patrol_step, position, {.where = patrolling}));
}

} // namespace demo
