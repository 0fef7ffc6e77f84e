// Fills the tracking part of the table.
#pragma once

#include "kernels/tables/tracking.hpp"

namespace sightlane::kernels {
namespace {

constexpr TrackingKernels tracking_kernels{};

} // namespace
} // namespace sightlane::kernels
