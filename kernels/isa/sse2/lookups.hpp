// What SSE2 does more quickly than kernels/math/lookups.hpp, which says what each one means.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

// x86 gives -2^31 for all that does not fit.
SIGHTLANE_INLINE Int truncate_negative(Float a) { return truncate(a); }

} // namespace
} // namespace sightlane::kernels
