// Reads one tile of a fog's result. It needs no lane layer.
#pragma once

#include "kernels/fog/fog_table.hpp"

namespace sightlane::kernels {
namespace {

/// This and the next take a tile of the grid, and give their answer in the lowest bit.
struct LitTiles {
    const GroundFrame& frame;
    FogResult result;

    SIGHTLANE_INLINE std::uint64_t operator()(std::uint32_t x, std::uint32_t y) const {
        const std::uint32_t tile = y * frame.size[0] + x;
        return result.visible[tile / 64] >> tile % 64;
    }
};

struct KeptWalls {
    const GroundFrame& frame;
    FogResult result;

    SIGHTLANE_INLINE std::uint32_t operator()(std::uint32_t x, std::uint32_t y) const {
        return result.walls[x / 32 * frame.size[1] + y] >> x % 32;
    }
};

} // namespace
} // namespace sightlane::kernels
