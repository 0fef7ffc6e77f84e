// What AVX-512 does more quickly than kernels/math/lookups.hpp, which says what each one means.
#pragma once

#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

// It loads in the order that leaves each lane in its own quarter of the vector.
SIGHTLANE_INLINE Vec<4> look_up_four(const void* table, const std::uint32_t* indices,
                                     std::size_t stride = 1) {
    const auto four = [&](std::size_t k) {
        return _mm_loadu_ps(static_cast<const float*>(table) + stride * indices[k]);
    };
    const auto sixteen = [&](std::size_t k) {
        const __m512 half = _mm512_insertf32x4(_mm512_broadcast_f32x4(four(k)), four(k + 4), 1);
        return _mm512_insertf32x4(_mm512_insertf32x4(half, four(k + 8), 2), four(k + 12), 3);
    };
    const __m512 a = sixteen(0), b = sixteen(1), c = sixteen(2), d = sixteen(3);
    const __m512 front_ab = _mm512_unpacklo_ps(a, b), front_cd = _mm512_unpacklo_ps(c, d);
    const __m512 back_ab = _mm512_unpackhi_ps(a, b), back_cd = _mm512_unpackhi_ps(c, d);
    return {RawFloat(_mm512_shuffle_ps(front_ab, front_cd, 0x44)),
            RawFloat(_mm512_shuffle_ps(front_ab, front_cd, 0xee)),
            RawFloat(_mm512_shuffle_ps(back_ab, back_cd, 0x44)),
            RawFloat(_mm512_shuffle_ps(back_ab, back_cd, 0xee))};
}

// x86 gives -2^31 for all that does not fit.
SIGHTLANE_INLINE Int truncate_negative(Float a) { return truncate(a); }

} // namespace
} // namespace sightlane::kernels
