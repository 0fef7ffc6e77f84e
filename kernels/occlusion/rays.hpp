// The rays that cross from src/ to an occluder's kernel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

constexpr std::size_t max_rays = 256;

/// The arrays have no padding. The library's own rays are finite and have a length, but a game may call an
/// occluder's `test` itself: for any other ray the answer is free, and the kernel must still end and stay in
/// bounds.
struct RayArrays {
    std::size_t count; ///< From 1 to `max_rays`.
    const float* from[3];
    const float* to[3];
    std::uint64_t* clear; ///< The kernel clears the bit of each blocked ray, and leaves the others alone.
};

} // namespace sightlane::kernels
