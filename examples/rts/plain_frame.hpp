// The same frame as good plain loops: a grid, an integer walk over the tiles, and shadow casting.
#pragma once

#include "stopwatch.hpp"
#include "world.hpp"

#include <memory>

namespace rts {

/// The shares of the answers on which two frames differ. The plain walk tests only one of the tiles at a
/// corner that it meets exactly, its floats round differently, and shadow casting lights a little more.
struct Differences {
    double units = 0;  ///< By target, place or heading.
    double things = 0; ///< By health, or by who has spotted them.
    double tiles = 0;
};

class PlainFrame {
public:
    virtual ~PlainFrame() = default;

    /// Plays a frame on a copy of the world. Making the copy is not timed.
    virtual void run(const World& before, Stopwatch& watch) = 0;

    /// Compares that copy with the world after the library's frame.
    [[nodiscard]] virtual Differences compare(const World& after) const = 0;
};

std::unique_ptr<PlainFrame> make_plain_frame(const levels::TileMap& map);

} // namespace rts
