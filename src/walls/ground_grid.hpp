// What the kinds that lie on a `GroundGrid` share.
#pragma once

#include "kernels/walls/cast/fans.hpp"
#include "kernels/walls/ground_frame.hpp"

#include <sightlane/ground_grid.hpp>
#include <sightlane/status.hpp>

#include <utility>

namespace sightlane::walls {

/// Checks a grid, and the array that has an element for each of its places.
Status check_grid(const GroundGrid& grid, const std::uint8_t* solid, std::size_t count) noexcept;
Status check_grid(const GroundGrid& grid, const float* heights, std::size_t count) noexcept;

inline bool is_on(const GroundGrid& grid, std::uint32_t x, std::uint32_t y) noexcept {
    return x < grid.width && y < grid.height;
}

inline kernels::GroundFrame frame_of(const GroundGrid& grid) noexcept {
    return {{grid.width, grid.height}, {grid.origin.x, grid.origin.y}, grid.cell_size};
}

/// At least `count` elements of four bytes, as an odd number of cache lines: arrays that far apart do not
/// compete for the same few places in the cache.
inline std::uint32_t staggered_stride(std::uint32_t count) noexcept { return (count + 15) / 16 * 16 | 16; }

/// 3D fans with their components in the order grid x, grid y, up.
inline kernels::Fans in_grid_order(const GroundGrid& grid, kernels::Fans fans) noexcept {
    if (grid.up == UpAxis::y) {
        std::swap(fans.eye[1], fans.eye[2]);
        std::swap(fans.to[1], fans.to[2]);
    }
    return fans;
}

} // namespace sightlane::walls
