// All that the page shows, with nothing of the browser in it.
#pragma once

#include "crowd.hpp"

#include <sightlane/backend.hpp>
#include <sightlane/fog.hpp>

#include <string>

namespace playground {

class Game {
public:
    Game(Level first_level, std::uint32_t guards);

    /// Starts the guards afresh, and leaves the player where it is. There is at least one.
    void set_guards(std::uint32_t guards);
    /// Does nothing unless the point is free.
    void place_player(sl::Vec2 point);
    /// Moves the player by less than a tile, sliding along walls.
    void push_player(sl::Vec2 step);

    /// Runs a frame on the active back end.
    void step(float seconds);
    /// Runs a frame on the active back end, and the same frame on a copy with `rival`. Returns
    /// page/simulation.js's `Race` as JSON, or "null" if the frame is too heavy.
    [[nodiscard]] std::string race(float seconds, sl::Backend rival);

    /// page/simulation.js's `Report` as JSON. Its addresses hold until the next call that is not const.
    [[nodiscard]] std::string report(bool with_fog);

    Level level;
    Tuning tuning;
    Crowd crowd;

private:
    /// The edge of what the selected guard sees, as a closed line.
    [[nodiscard]] sl::Vec2Buffer outline() const;
    void mark_guards(bool with_fog);

    Crowd twin_;
    bool fits_ = true;
    sl::TileFog fog_;
    std::vector<std::uint8_t> marks_;
};

/// Plays a small town with changing walls on the active back end. The hash is the same on every platform.
[[nodiscard]] std::string fixed_scene_hash();

} // namespace playground
