// Fills the perception part of the table.
#pragma once

#include "kernels/tables/perception.hpp"

namespace sightlane::kernels {
namespace {

constexpr PerceptionKernels perception_kernels{};

} // namespace
} // namespace sightlane::kernels
