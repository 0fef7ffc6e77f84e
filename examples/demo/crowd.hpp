// The game: all of the demo's AI is here.
#pragma once

#include "check.hpp"
#include "town.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>

namespace demo {

struct Agents {
    sl::Vec2Buffer position;
    sl::Vec2Buffer forward;
};

/// Every agent looks at every other.
void perceive(const Agents& agents, sl::Cone cone, const sl::Occluders2& walls, sl::Perception2& sight);

/// Guards scattered over a town's open ground, in metres, with the player in the middle. It points at the
/// town.
class Crowd {
public:
    Crowd(const Town& town, std::size_t count, std::uint32_t seed);

    /// Sets `chasing` for the guards who have the player in plain sight.
    void look_for_player(sl::Cone cone);

    /// One frame: the player runs on, guards who see the player give chase, and the rest walk ahead. Anyone
    /// who comes to a wall or to water turns.
    void chase(sl::Cone cone);

    Agents guards;
    sl::Vec2 player;
    sl::MaskBuffer chasing;

private:
    void move_player();

    const Town& town_;
    float wall_distance_;
    sl::Vec2 player_forward_{1, 0};
    sl::Perception2 lookout_;
    sl::Vec2Buffer ahead_, backward_;
    sl::MaskBuffer walking_, turning_;
};

} // namespace demo
