// One search: the scene, and what is asked of it.
#pragma once

#include "kernels/search/target_tree_table.hpp"
#include "src/scene/scene.hpp"

namespace sightlane::search {

struct Request : scene::Scene {
    const kernels::PerceptionKernels* kernels;
    kernels::ProbeTest screen_probes;
    const kernels::TargetTreeKernels* tree_kernels;
    Executor executor;
    std::uint32_t nearest; ///< 0 for all, and at most the number of targets.
    bool eyes_are_targets; ///< Bit for bit.
    std::uint32_t* hints;  ///< The words of `kernels::Hints`, or null.
};

} // namespace sightlane::search
