// What src/ knows of the kernels that serve every kind of wall: sorting out rays, and moving them about.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/walls/cast/fans.hpp"

namespace sightlane::kernels {

struct FanKernels {
    /// By dimension less 2. Clears the bits of the points that are not finite.
    void (*keep_finite[2])(const float* const* points, std::size_t count, std::uint64_t* bits);
    /// By dimension less 2. Clears the bits of the lone rays that have no length.
    void (*keep_with_length[2])(const Fans& rays, std::uint64_t* bits);
    /// Gives each ray its fan's 32-bit element. `by_ray` has `max_lanes` elements to spare.
    void (*spread)(const Fans& fans, const void* by_fan, void* by_ray);
    /// Copies the 32-bit elements whose bit is set to the front of `to`, and returns how many. `to` has
    /// `max_lanes` elements to spare, and is either apart from `from` or no later in the same array.
    std::size_t (*pack)(const void* from, const std::uint64_t* bits, std::size_t count, void* to);
    /// Turns rising places among those elements into the places that they have once packed.
    void (*renumber)(const std::uint64_t* bits, std::uint32_t* places, std::size_t count);
};

SIGHTLANE_DECLARE_TABLES(FanKernels, fan_tables, exact);

} // namespace sightlane::kernels
