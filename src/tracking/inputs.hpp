// An update's checked arguments, in a form that is the same in both dimensions.
#pragma once

#include "src/checks.hpp"

#include <sightlane/tracking.hpp>

namespace sightlane::tracking {

/// One value or one per agent, of `width` components.
struct Input {
    Input() = default;

    template <int N>
    Input(const Components<float, N>& in) noexcept : width(N), single(in.single) {
        for (int c = 0; c < N; ++c)
            arrays[c] = in.arrays[c];
    }

    [[nodiscard]] float at(int component, std::size_t i) const noexcept {
        return arrays[component][single ? 0 : i];
    }

    const float* arrays[3] = {};
    int width = 0;
    bool single = true;
};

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
