// The selection part of a back end's table.
#pragma once

#include "kernels/call.hpp"

namespace sightlane::kernels {

struct SelectionKernels {};

} // namespace sightlane::kernels
