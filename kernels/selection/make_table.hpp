// Fills the selection part of the table.
#pragma once

#include "kernels/tables/selection.hpp"

namespace sightlane::kernels {
namespace {

constexpr SelectionKernels selection_kernels{};

} // namespace
} // namespace sightlane::kernels
