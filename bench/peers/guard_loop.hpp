// Guards against players, as a game would write it without a library.
#pragma once

#include "tile_levels.hpp"

#include <functional>

namespace bench {

struct GuardsAndPlayers {
    sightlane::Vec2View eye, forward, player;
    bool players_are_guards; ///< Then nobody looks for itself.
};

/// Writes a bit for each player that a guard sees. Forwards are of unit length, and all stand on open tiles.
using GuardLoop = std::function<void(const GuardsAndPlayers& frame, std::uint64_t* seen)>;

/// A squared cone test, and a walk over the tiles, for each guard and each of up to 64 players.
GuardLoop guard_loop(const levels::TileMap& map, float min_cosine, float range);

/// Fills the meter of each guard that sees the one player, and drains the others'.
void move_meters(std::span<const std::uint64_t> seen, float fill, float drain, float* meters);

} // namespace bench
