// The pieces of wide_moves.hpp for WebAssembly SIMD128.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float load_bytes(const void* from) { return RawFloat(wasm_v128_load(from)); }
SIGHTLANE_INLINE void store_bytes(void* to, Float a) { wasm_v128_store(to, a.raw); }

template <class At>
SIGHTLANE_INLINE Float load_singles(At at) {
    const v128_t two = wasm_v128_load32_lane(at(1), wasm_v128_load32_zero(at(0)), 1);
    return RawFloat(wasm_v128_load32_lane(at(3), wasm_v128_load32_lane(at(2), two, 2), 3));
}

template <class At>
SIGHTLANE_INLINE Float load_pairs(At at) {
    return RawFloat(wasm_v128_load64_lane(at(1), wasm_v128_load64_zero(at(0)), 1));
}

/// `{a[i], a[j], b[k], b[l]}`.
template <int i, int j, int k, int l>
SIGHTLANE_INLINE Float pick_lanes(Float a, Float b) {
    return RawFloat(wasm_i32x4_shuffle(a.raw, b.raw, i, j, 4 + k, 4 + l));
}

SIGHTLANE_INLINE Vec<2> zip(Float a, Float b) {
    return {xsimd::zip_lo(a.raw, b.raw), xsimd::zip_hi(a.raw, b.raw)};
}

SIGHTLANE_INLINE Float narrow_less(Float low, Float high, const double* origins) {
    const auto half = [](Float a, const double* origin) {
        return RawFloat(wasm_f32x4_demote_f64x2_zero(wasm_f64x2_sub(a.raw, wasm_v128_load(origin))));
    };
    return pick_lanes<0, 1, 0, 1>(half(low, origins), half(high, origins + 2));
}

SIGHTLANE_INLINE Int count_lane_bits(Int a) {
    return RawInt(
        wasm_u32x4_extadd_pairwise_u16x8(wasm_u16x8_extadd_pairwise_u8x16(wasm_i8x16_popcnt(a.raw))));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/picked_moves.hpp"
