// One update's inputs, with the dimension as a number, so that the bookkeeping is compiled once.
#pragma once

#include "kernels/tables/perception.hpp"
#include "src/input.hpp"

#include <sightlane/tasks.hpp>

namespace sightlane::perception {

struct World {
    int dimension;
    const kernels::PerceptionKernels* kernels;
    kernels::ProbeTest screen_probes;
    Executor executor;

    std::uint32_t observer_count;
    Input<float> eye, forward, cone, vertical_fov_degrees, up;
    Input<std::uint32_t> self, sees_layers;
    bool same_index;

    std::uint32_t target_count;
    Input<float> position, radius;
    Input<std::uint32_t> layers;

    bool eyes_are_targets; ///< Bit for bit.
    std::uint32_t nearest; ///< 0 for all, and at most the number of targets.
    bool shaped;           ///< There are radii or a vertical limit.
};

} // namespace sightlane::perception
