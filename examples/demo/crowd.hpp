// The game: all of the demo's AI is here.
#pragma once

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>

namespace demo {

namespace sl = sightlane;

/// Throws `std::runtime_error` for anything but `ok`.
void check(sl::Status status);

struct Agents {
    sl::Vec2Buffer position;
    sl::Vec2Buffer forward;
};

/// Every agent looks at every other.
void perceive(const Agents& agents, sl::Cone cone, sl::Perception2& sight);

/// Guards scattered over a square, in metres, with the player in the middle. The square grows with their
/// number, so the density is always the same.
struct Crowd {
    Crowd(std::size_t count, std::uint32_t seed);

    /// One frame: the player runs on, guards who see the player give chase, and the rest walk ahead.
    void chase(sl::Cone cone);

    Agents guards;
    sl::Vec2 player;
    sl::MaskBuffer chasing;
    sl::MaskBuffer patrolling;
};

} // namespace demo
