// The observers and targets of one call, checked, with the dimension as a number so that the code above the
// kernels is compiled once for both.
#pragma once

#include "src/core/input.hpp"
#include "src/occlusion/ray_tester.hpp"

#include <sightlane/perception.hpp>

namespace sightlane::pairs {

/// Each side has fewer than this.
inline constexpr std::size_t max_agents = std::size_t{1} << 30;

/// It points into the caller's arguments, so it lasts only as long as the call.
struct Scene {
    int dimension;

    std::uint32_t observer_count;
    Input<float> eye, forward, cone, vertical_fov_degrees, up;
    Input<std::uint32_t> self, sees_layers;
    bool same_index;
    const std::uint64_t* where; ///< Null for every observer.
    occlusion::OccluderList occluders;

    std::uint32_t target_count;
    Input<float> position, radius;
    Input<std::uint32_t> layers;

    bool shaped; ///< There are radii or a vertical limit, so the plain point test will not do.

    [[nodiscard]] bool takes_part(std::size_t observer) const noexcept {
        return where == nullptr || (where[observer / 64] >> observer % 64 & 1) != 0;
    }
};

Status describe(const Observers2& observers, const Targets2& targets, Scene& scene) noexcept;
Status describe(const Observers3& observers, const Targets3& targets, Scene& scene) noexcept;

} // namespace sightlane::pairs
