// One search: the scene, and what is asked of it.
#pragma once

#include "kernels/perception/tree_table.hpp"
#include "src/pairs/scene.hpp"

namespace sightlane::perception {

struct Request : pairs::Scene {
    const kernels::PerceptionKernels* kernels;
    kernels::ProbeTest screen_probes;
    const kernels::TargetTreeKernels* tree_kernels;
    Executor executor;
    std::uint32_t nearest; ///< 0 for all, and at most the number of targets.
    bool eyes_are_targets; ///< Bit for bit.

    /// Whether pairs are looked at one by one after the cone test. If not, they stay packed in their probes.
    [[nodiscard]] bool unpacks_hits() const noexcept { return nearest != 0 || !occluders.empty(); }
};

} // namespace sightlane::perception
