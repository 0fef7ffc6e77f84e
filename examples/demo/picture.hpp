// Two close-ups of one frame, at one scale: whom an agent sees, and who sees an agent or the player.
#pragma once

#include "crowd.hpp"
#include "scenery.hpp"

#include <optional>

namespace demo {

struct Picture {
    const Agents& agents;
    float fov_degrees = 0;
    float range = 0;
    bool in_metres = false;
    std::string noun; ///< What one of `agents` is.
    std::string title;
    std::string subtitle;

    std::size_t observer = 0; ///< The left panel is about this agent, who sees `seen`.
    std::span<const std::uint32_t> seen;
    std::string seen_heading;

    std::optional<sl::Vec2> player; ///< The right panel is about the player, or else the observer.
    std::span<const std::uint32_t> watchers;
    std::string watchers_heading;

    std::optional<Scenery> walls = {};
    std::span<const std::uint32_t> hidden = {};          ///< Those who would be in `seen`, but for the walls.
    std::span<const std::uint32_t> hidden_watchers = {}; ///< The same, for `watchers`.
};

/// Those of `all` that are not in `some`.
[[nodiscard]] std::vector<std::uint32_t> without(std::span<const std::uint32_t> all,
                                                 std::span<const std::uint32_t> some);

/// "; walls hide 3", or nothing for 0.
[[nodiscard]] std::string walls_hide(std::size_t count);

/// "; walls stop 3", or nothing for 0.
[[nodiscard]] std::string walls_stop(std::size_t count);

[[nodiscard]] svg::Document draw(const Picture& picture);

} // namespace demo
