// The pieces of wide_moves.hpp for SSE2.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) {
    return RawFloat(_mm_loadu_ps(static_cast<const float*>(from)));
}
SIGHTLANE_INLINE void store_bytes(void* to, Float a) { _mm_storeu_ps(static_cast<float*>(to), a.raw); }

template <class At>
SIGHTLANE_INLINE Float load_singles(At at) {
    const auto value = [&](std::size_t k) { return read_unaligned<float>(at(k)); };
    return RawFloat(_mm_setr_ps(value(0), value(1), value(2), value(3)));
}

template <class At>
SIGHTLANE_INLINE Float load_pairs(At at) {
    return RawFloat(_mm_castpd_ps(_mm_setr_pd(read_unaligned<double>(at(0)), read_unaligned<double>(at(1)))));
}

/// `{a[i], a[j], b[k], b[l]}`.
template <int i, int j, int k, int l>
SIGHTLANE_INLINE Float pick_lanes(Float a, Float b) {
    return RawFloat(_mm_shuffle_ps(a.raw, b.raw, _MM_SHUFFLE(l, k, j, i)));
}

SIGHTLANE_INLINE Vec<2> zip(Float a, Float b) {
    return {RawFloat(_mm_unpacklo_ps(a.raw, b.raw)), RawFloat(_mm_unpackhi_ps(a.raw, b.raw))};
}

SIGHTLANE_INLINE Float narrow_less(Float low, Float high, const double* origins) {
    const auto half = [](Float a, const double* origin) {
        return _mm_cvtpd_ps(_mm_sub_pd(_mm_castps_pd(a.raw), _mm_loadu_pd(origin)));
    };
    return RawFloat(_mm_movelh_ps(half(low, origins), half(high, origins + 2)));
}

SIGHTLANE_INLINE Int count_lane_bits(Int a) {
    const Int twos = a - (a >> 1 & 0x55555555U);
    const Int fours = (twos & 0x33333333U) + (twos >> 2 & 0x33333333U);
    return RawInt(_mm_sad_epu8(((fours + (fours >> 4)) & 0x0f0f0f0fU).raw, _mm_setzero_si128()));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/picked_moves.hpp"
