// A `GroundGrid` as the kernels take it.
#pragma once

#include <cstdint>

namespace sightlane::kernels {

/// The rays that come with one have their components in the order grid x, grid y, up.
struct GroundFrame {
    std::uint32_t size[2];
    float origin[2];
    float cell_size;
};

} // namespace sightlane::kernels
