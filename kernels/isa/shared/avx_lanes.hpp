// What the lanes of AVX2 and AVX-512 share.
#pragma once

#include "kernels/isa/shared/wide_lanes.hpp"

namespace sightlane::kernels {
namespace {

// GCC folds a load into each of its uses, and a second load of a line still on its way costs up to a quarter.
#if defined(__GNUC__) && !defined(__clang__)
SIGHTLANE_INLINE Float in_registers(Float lanes) {
    __asm__("" : "+v"(lanes.raw.data));
    return lanes;
}
#endif

} // namespace
} // namespace sightlane::kernels
