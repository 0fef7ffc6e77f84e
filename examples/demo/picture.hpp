// Two close-ups of one frame, at one scale: whom an agent sees, and who sees an agent or the player.
#pragma once

#include "crowd.hpp"
#include "svg.hpp"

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
};

[[nodiscard]] svg::Document draw(const Picture& picture);

} // namespace demo
