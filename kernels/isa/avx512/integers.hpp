// What AVX-512 does more quickly than kernels/math/integers.hpp, which says what each one means.
#pragma once

#include "kernels/isa/shared/avx_integers.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Int plus_one_in(Bool which, Int a) { return select(which, a - ~0U, a); }

SIGHTLANE_INLINE Int bits_at_least(Int n) {
    return RawInt(_mm512_sllv_epi32(Int(~0U).raw, max_signed(n, 0U).raw));
}

SIGHTLANE_INLINE Int highest_bit(Int bits) { return Int(31U) - RawInt(_mm512_lzcnt_epi32(bits.raw)); }

} // namespace
} // namespace sightlane::kernels
