// The observers and targets of one call, checked, with the dimension as a number so that the code above the
// kernels is compiled once for both.
#pragma once

#include "src/core/input.hpp"
#include "src/walls/cast/occluder_list.hpp"

#include <sightlane/perception.hpp>

namespace sightlane::scene {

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
    walls::OccluderList occluders;

    std::uint32_t target_count;
    Input<float> position, radius;
    Input<std::uint32_t> layers;

    bool shaped; ///< There are radii or a vertical limit, so the plain point test will not do.

    [[nodiscard]] bool takes_part(std::size_t observer) const noexcept {
        return where == nullptr || (where[observer / 64] >> observer % 64 & 1) != 0;
    }
    /// These two look at no array's elements, so they are true of one that is all zeros or all `no_index`.
    [[nodiscard]] bool has_radii() const noexcept { return !radius.single || radius.at(0, 0) != 0.0F; }
    [[nodiscard]] bool names_selves() const noexcept {
        return same_index || !self.single || self.at(0, 0) != no_index;
    }
};

/// By the rule at `Query::nearest`.
inline double squared_distance(const Input<float>& eye, std::size_t observer, const Input<float>& position,
                               std::size_t target) noexcept {
    double sum = 0;
    for (int c = 0; c < eye.width; ++c) {
        const double offset = double{position.at(c, target)} - double{eye.at(c, observer)};
        sum += offset * offset;
    }
    return sum;
}

Status describe(const Observers2& observers, const Targets2& targets, Scene& scene) noexcept;
Status describe(const Observers3& observers, const Targets3& targets, Scene& scene) noexcept;

} // namespace sightlane::scene
