// What src/ knows of the kernels that every kind of occluder shares: sorting out rays, and moving them about.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/occlusion/rays.hpp"

namespace sightlane::kernels {

struct RayKernels {
    /// By dimension less 2. Sets the bits of `rays.clear` whose ends are finite, and those of `testable` that
    /// have a length too.
    void (*classify[2])(const RayArrays& rays, std::uint64_t* testable);
    /// Copies the 32-bit elements whose bit is set to the front of `to`, and returns how many. `to` has
    /// `max_lanes` elements to spare, and is either apart from `from` or no later in the same array.
    std::size_t (*pack)(const void* from, const std::uint64_t* bits, std::size_t count, void* to);
    /// Turns rising places among those elements into the places that they have once packed.
    void (*renumber)(const std::uint64_t* bits, std::uint32_t* places, std::size_t count);
};

SIGHTLANE_DECLARE_TABLES(RayKernels, ray_tables, exact);

} // namespace sightlane::kernels
