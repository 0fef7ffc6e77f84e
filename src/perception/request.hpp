// One search: the scene, and what is asked of it.
#pragma once

#include "kernels/perception/table.hpp"
#include "src/pairs/scene.hpp"

namespace sightlane::perception {

struct Request : pairs::Scene {
    const kernels::PerceptionKernels* kernels;
    kernels::ProbeTest screen_probes;
    Executor executor;
    std::uint32_t nearest; ///< 0 for all, and at most the number of targets.
    bool eyes_are_targets; ///< Bit for bit.
};

} // namespace sightlane::perception
