// The pieces of wide_moves.hpp for NEON.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) {
    return RawFloat(vreinterpretq_f32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from))));
}

SIGHTLANE_INLINE void store_bytes(void* to, Float a) {
    vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_f32(a.raw));
}

template <class At>
SIGHTLANE_INLINE Float load_singles(At at) {
    const auto value = [&](std::size_t k) { return read_unaligned<float>(at(k)); };
    return RawFloat(value(0), value(1), value(2), value(3));
}

template <class At>
SIGHTLANE_INLINE Float load_pairs(At at) {
    const auto pair = [&](std::size_t k) { return vld1_u8(reinterpret_cast<const std::uint8_t*>(at(k))); };
    return RawFloat(vreinterpretq_f32_u8(vcombine_u8(pair(0), pair(1))));
}

SIGHTLANE_INLINE Vec<2> unzip(Float a, Float b) {
    return {RawFloat(vuzp1q_f32(a.raw, b.raw)), RawFloat(vuzp2q_f32(a.raw, b.raw))};
}

SIGHTLANE_INLINE Vec<2> zip(Float a, Float b) {
    return {RawFloat(vzip1q_f32(a.raw, b.raw)), RawFloat(vzip2q_f32(a.raw, b.raw))};
}

// Despite their pointer types, these two instructions take any alignment.
SIGHTLANE_INLINE Vec<3> load_triples(const char* from) {
    const float32x4x3_t v = vld3q_f32(reinterpret_cast<const float*>(from));
    return {RawFloat(v.val[0]), RawFloat(v.val[1]), RawFloat(v.val[2])};
}

SIGHTLANE_INLINE void store_triples(char* to, Vec<3> v) {
    const float32x4x3_t triples{{v[0].raw, v[1].raw, v[2].raw}};
    vst3q_f32(reinterpret_cast<float*>(to), triples);
}

SIGHTLANE_INLINE Float narrow_less(Float low, Float high, const double* origins) {
    const auto less = [](Float a, const double* origin) {
        return vsubq_f64(vreinterpretq_f64_f32(a.raw), vld1q_f64(origin));
    };
    return RawFloat(vcvt_high_f32_f64(vcvt_f32_f64(less(low, origins)), less(high, origins + 2)));
}

SIGHTLANE_INLINE Int count_lane_bits(Int a) {
    return RawInt(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u32(a.raw)))));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/wide_moves.hpp"
