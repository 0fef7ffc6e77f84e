// Records the game, and writes it as an animated SVG.
#pragma once

#include "level.hpp"
#include "senses.hpp"

#include <sightlane/outline.hpp>
#include <sightlane/segments.hpp>
#include <sightlane/tracking.hpp>

#include <string>
#include <vector>

enum class Mood { patrolling, suspicious, chasing, searching };

class Film {
public:
    explicit Film(std::size_t guards);

    /// A shot holds the player and every guard. Shots are evenly spaced in time.
    void shoot_player(sl::Vec2 position, float earshot);
    void shoot_guard(std::size_t guard, sl::Vec2 position, sl::Vec2 forward, Mood mood,
                     const std::optional<sl::Contact2>& player);

    void save(const std::string& path, double seconds) const;

    /// One attribute's value in each shot.
    using Track = std::vector<std::string>;

private:
    struct GuardTracks {
        Track place, colour, meter, last_seen, remembers;
        Track views[cones_per_guard];
    };

    /// A copy of the walls: the game's own are a callback, which cannot say where sight ends.
    sl::SegmentOccluder sides_;
    sl::ViewOutline2 outline_;
    Track player_, earshot_;
    std::vector<GuardTracks> guards_;
};
