// What AVX2 does more quickly than kernels/math/integers.hpp, which says what each one means.
#pragma once

#include "kernels/isa/shared/avx_integers.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int plus_one_in(Bool which, Int a) { return a - as_bits(RawFloat(which.raw.data)); }

SIGHTLANE_INLINE Int bits_at_least(Int n) {
    return RawInt(_mm256_sllv_epi32(Int(~0U).raw, max_signed(n, 0U).raw));
}

} // namespace
} // namespace sightlane::kernels
