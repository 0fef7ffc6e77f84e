// Fills the layouts part of the table.
#pragma once

#include "kernels/tables/layouts.hpp"

namespace sightlane::kernels {
namespace {

constexpr LayoutKernels layout_kernels{};

} // namespace
} // namespace sightlane::kernels
