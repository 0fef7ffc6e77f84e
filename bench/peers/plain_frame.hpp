// The RTS example's frame as good plain loops: a grid, an integer walk over the tiles, and shadow casting.
#pragma once

#include "rts/world.hpp"

#include <memory>

namespace rts {

/// The shares of the answers on which two frames differ. The plain walk lets a ray graze a
/// corner, its floats round differently, and shadow casting lights a little more.
struct Differences {
    double units = 0;  ///< By target, place or heading.
    double things = 0; ///< By health, or by who has spotted them.
    double tiles = 0;
};

class PlainFrame {
public:
    virtual ~PlainFrame() = default;

    /// Takes a copy of the world to play on.
    virtual void load(const World& world) = 0;

    virtual void run() = 0;

    /// Compares that copy with the world after the library's frame.
    [[nodiscard]] virtual Differences compare(const World& after) const = 0;
};

std::unique_ptr<PlainFrame> make_plain_frame(const levels::TileMap& map);

} // namespace rts
