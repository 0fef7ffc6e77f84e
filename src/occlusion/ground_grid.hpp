// What the kinds that lie on a `GroundGrid` share.
#pragma once

#include "kernels/occlusion/ground_frame.hpp"
#include "kernels/occlusion/rays.hpp"

#include <sightlane/ground_grid.hpp>
#include <sightlane/status.hpp>

namespace sightlane::occlusion {

/// Checks a grid, and the array that has an element for each of its places.
Status check_grid(const GroundGrid& grid, const void* elements, std::size_t count) noexcept;

inline bool is_on(const GroundGrid& grid, std::uint32_t x, std::uint32_t y) noexcept {
    return x < grid.width && y < grid.height;
}

inline kernels::GroundFrame frame_of(const GroundGrid& grid) noexcept {
    return {{grid.width, grid.height}, {grid.origin.x, grid.origin.y}, grid.cell_size};
}

/// At least `count` elements of four bytes, as an odd number of cache lines: arrays that far apart do not
/// compete for the same few places in the cache.
inline std::uint32_t spread_stride(std::uint32_t count) noexcept { return (count + 15) / 16 * 16 | 16; }

/// 3D rays with their components in the order grid x, grid y, up.
inline kernels::RayArrays in_grid_order(const GroundGrid& grid, const kernels::RayArrays& rays) noexcept {
    if (grid.up == UpAxis::z)
        return rays;
    return {rays.count,
            {rays.from[0], rays.from[2], rays.from[1]},
            {rays.to[0], rays.to[2], rays.to[1]},
            rays.clear};
}

} // namespace sightlane::occlusion
