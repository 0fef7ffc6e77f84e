// Rays that reach the walls as a fan, for the tests and the fuzzer.
#pragma once

#include "support/wall_scenes.hpp"

#include <sightlane/sightlane.hpp>

#include <cstdlib>

namespace tree_checks {

/// One call with one eye: the `from` of the first ray, which the others share.
template <int D>
std::vector<bool> blocked_in_fan(const support::WallOccluder<D>& walls,
                                 const std::vector<support::WallRay<D>>& rays) {
    using Point = sightlane::Vec<D>;
    sightlane::VecBuffer<D> targets;
    for (const support::WallRay<D>& ray : rays)
        targets.push_back(__builtin_bit_cast(Point, ray.to));
    sightlane::MaskBuffer clear(rays.size());
    if (sightlane::line_of_sight(__builtin_bit_cast(Point, rays[0].from), targets, walls, clear) !=
        sightlane::Status::ok)
        std::abort();
    std::vector<bool> blocked;
    for (std::size_t i = 0; i < rays.size(); ++i)
        blocked.push_back(!clear[i]);
    return blocked;
}

/// Each ray as a fan of copies, whose box is no larger than the ray's.
template <int D>
std::vector<bool> blocked_as_fans(const support::WallOccluder<D>& walls,
                                  const std::vector<support::WallRay<D>>& rays) {
    std::vector<bool> blocked;
    for (const support::WallRay<D>& ray : rays)
        blocked.push_back(blocked_in_fan<D>(walls, std::vector(8 + blocked.size() % 9, ray)).back());
    return blocked;
}

template <int D>
std::vector<support::WallRay<D>> from_one_eye(std::vector<support::WallRay<D>> rays, support::Corner<D> eye) {
    for (support::WallRay<D>& ray : rays)
        ray.from = eye;
    return rays;
}

} // namespace tree_checks
