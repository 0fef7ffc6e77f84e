// Fills the perception part of the table.
#pragma once

#include "kernels/perception/aim.hpp"
#include "kernels/perception/probes.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
constexpr PerceptionKernels perception_kernels{
    .cell_keys = cell_keys<D>,
    .aim = aim<D>,
    .test = test_probes<D>,
    .collect = collect_probes<D>,
    .write_pairs = write_pairs,
};

} // namespace
} // namespace sightlane::kernels
