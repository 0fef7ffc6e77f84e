// Fills the perception part of the table.
#pragma once

#include "kernels/perception/scan.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
constexpr PerceptionKernels perception_kernels{.cell_keys = cell_keys<D>, .aim = aim<D>, .scan = scan<D>};

} // namespace
} // namespace sightlane::kernels
