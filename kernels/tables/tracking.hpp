// The tracking part of a back end's table.
#pragma once

#include "kernels/call.hpp"

namespace sightlane::kernels {

struct TrackingKernels {};

} // namespace sightlane::kernels
