// An update's checked arguments, in a form that is the same in both dimensions.
#pragma once

#include "src/core/input.hpp"

#include <sightlane/tracking.hpp>

namespace sightlane::tracking {

using Input = sightlane::Input<float>;

enum class GainTest { none, point, view };

struct Inputs {
    int dimension;
    const TrackingFrame& frame;
    const TrackingOptions& options;
    GainTest gain_test = GainTest::none;
    Input eye, forward, cone;
    Input gain_cone = {}, vertical_fov_degrees = {}, up = {};
    Input position, radius, visibility_factor;

    /// Perception's result.
    std::size_t pair_count;
    const void* perception;
    std::span<const std::uint32_t> (*targets_of)(const void* perception, std::size_t observer);
};

} // namespace sightlane::tracking
