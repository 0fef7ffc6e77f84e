// Four lanes of WebAssembly SIMD128.
#pragma once

#include <xsimd/xsimd.hpp>

namespace sightlane::kernels {
using Arch = xsimd::wasm;
}

#include "kernels/isa/shared/packing_shuffles.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
SIGHTLANE_INLINE Float sqrt(Float a) { return xsimd::sqrt(a.raw); }
SIGHTLANE_INLINE Int truncate(Float a) { return RawInt(wasm_i32x4_trunc_sat_f32x4(a.raw)); }

// These give their first operand on a tie or a NaN.
SIGHTLANE_INLINE Float min(Float a, Float b) { return RawFloat(wasm_f32x4_pmin(b.raw, a.raw)); }
SIGHTLANE_INLINE Float max(Float a, Float b) { return RawFloat(wasm_f32x4_pmax(b.raw, a.raw)); }

SIGHTLANE_INLINE Float load_first(const float* from, std::size_t count) {
    if (count == 4)
        return load(from);
    const v128_t lanes = count > 1 ? wasm_v128_load64_zero(from) : wasm_v128_load32_zero(from);
    return RawFloat(count > 2 ? wasm_v128_load32_lane(from + 2, lanes, 2) : lanes);
}

SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t count) {
    if (count == 4)
        return store(to, a);
    wasm_v128_store32_lane(to, a.raw, 0);
    if (count > 1)
        wasm_v128_store32_lane(to + 1, a.raw, 1);
    if (count > 2)
        wasm_v128_store32_lane(to + 2, a.raw, 2);
}

SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    wasm_v128_store(to, wasm_i8x16_swizzle(a.raw, wasm_v128_load(packing_shuffles.bytes[bits])));
    return packing_table.counts[bits];
}

} // namespace
} // namespace sightlane::kernels
