// The rays of one call, as each step hands them to the next.
#pragma once

#include "kernels/walls/ground_rays.hpp"

namespace sightlane::kernels {
namespace {

/// A ray's two ends: their places on the grid, and their heights.
struct TerrainEnds {
    Vec<3> low, high;
};

/// `low` is the lower end only once the ends have been stood on the ground.
struct alignas(Float) TerrainBlock {
    float low[3][max_rays], high[3][max_rays];
    std::uint32_t open[max_rays]; ///< 0 once a ray is blocked.
};

SIGHTLANE_INLINE float last_point(const GroundFrame& frame, int axis) {
    return static_cast<float>(frame.size[axis] - 1);
}

SIGHTLANE_INLINE TerrainEnds load_ends(const TerrainBlock& block, std::size_t i) {
    return {each<3>([&](int c) { return load(block.low[c] + i); }),
            each<3>([&](int c) { return load(block.high[c] + i); })};
}

SIGHTLANE_INLINE void store_ends(TerrainBlock& block, std::size_t i, TerrainEnds ends) {
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < 3; ++c) {
        store(block.low[c] + i, ends.low[c]);
        store(block.high[c] + i, ends.high[c]);
    }
}

} // namespace
} // namespace sightlane::kernels
