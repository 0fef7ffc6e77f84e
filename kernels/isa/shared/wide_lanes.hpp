// What xsimd does alike on every instruction set. The including file defines `Arch` first, and adds the
// operations that xsimd lacks or that differ between CPUs. scalar/lanes.hpp says what each one means.
#pragma once

#include "kernels/isa/compiler.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace sightlane::kernels {
namespace {

static_assert(XSIMD_VERSION_MAJOR * 100 + XSIMD_VERSION_MINOR >= 1401, "Sightlane needs xsimd 14.1 or newer");

using RawFloat = xsimd::batch<float, Arch>;
using RawInt = xsimd::batch<std::uint32_t, Arch>;
using RawSigned = xsimd::batch<std::int32_t, Arch>;

constexpr std::size_t lane_count = RawFloat::size;

struct Bool {
    xsimd::batch_bool<float, Arch> raw;
};

struct Float {
    Float() = default;
    SIGHTLANE_INLINE Float(float value) : raw(value) {}
    SIGHTLANE_INLINE Float(const RawFloat& value) : raw(value) {}
    RawFloat raw;
};

struct Int {
    Int() = default;
    SIGHTLANE_INLINE Int(std::same_as<std::uint32_t> auto value) : raw(value) {}
    SIGHTLANE_INLINE Int(const RawInt& value) : raw(value) {}
    RawInt raw;
};

SIGHTLANE_INLINE Bool operator&(Bool a, Bool b) { return {a.raw & b.raw}; }
SIGHTLANE_INLINE Bool operator|(Bool a, Bool b) { return {a.raw | b.raw}; }
SIGHTLANE_INLINE Bool operator!(Bool a) { return {~a.raw}; }
SIGHTLANE_INLINE Bool no_lanes() { return {xsimd::batch_bool<float, Arch>(false)}; }
SIGHTLANE_INLINE bool any(Bool a) { return xsimd::any(a.raw); }
SIGHTLANE_INLINE std::uint32_t to_bits(Bool a) { return static_cast<std::uint32_t>(a.raw.mask()); }

SIGHTLANE_INLINE Float operator+(Float a, Float b) { return a.raw + b.raw; }
SIGHTLANE_INLINE Float operator-(Float a, Float b) { return a.raw - b.raw; }
SIGHTLANE_INLINE Float operator*(Float a, Float b) { return a.raw * b.raw; }
SIGHTLANE_INLINE Float abs(Float a) { return xsimd::abs(a.raw); }
SIGHTLANE_INLINE Bool operator<(Float a, Float b) { return {a.raw < b.raw}; }
SIGHTLANE_INLINE Bool operator<=(Float a, Float b) { return {a.raw <= b.raw}; }
SIGHTLANE_INLINE Bool equal(Float a, Float b) { return {a.raw == b.raw}; }
SIGHTLANE_INLINE Bool unequal(Float a, Float b) { return {a.raw != b.raw}; }
SIGHTLANE_INLINE Float select(Bool which, Float a, Float b) { return xsimd::select(which.raw, a.raw, b.raw); }

SIGHTLANE_INLINE Int as_bits(Float a) { return xsimd::bitwise_cast<std::uint32_t>(a.raw); }
SIGHTLANE_INLINE Float as_float(Int a) { return xsimd::bitwise_cast<float>(a.raw); }
SIGHTLANE_INLINE RawSigned as_signed(Int a) { return xsimd::bitwise_cast<std::int32_t>(a.raw); }
SIGHTLANE_INLINE Float to_float(Int a) { return xsimd::batch_cast<float>(as_signed(a)); }

/// A template, so that an instruction set on which xsimd goes lane by lane can define a plain function.
template <class = void>
SIGHTLANE_INLINE Int truncate(Float a) {
    return xsimd::bitwise_cast<std::uint32_t>(xsimd::batch_cast<std::int32_t>(a.raw));
}

SIGHTLANE_INLINE Int operator+(Int a, Int b) { return a.raw + b.raw; }
SIGHTLANE_INLINE Int operator-(Int a, Int b) { return a.raw - b.raw; }
SIGHTLANE_INLINE Int operator&(Int a, Int b) { return a.raw & b.raw; }
SIGHTLANE_INLINE Int operator|(Int a, Int b) { return a.raw | b.raw; }
SIGHTLANE_INLINE Int operator^(Int a, Int b) { return a.raw ^ b.raw; }
SIGHTLANE_INLINE Int operator<<(Int a, int bits) { return a.raw << bits; }
SIGHTLANE_INLINE Int operator>>(Int a, int bits) { return a.raw >> bits; }
SIGHTLANE_INLINE Bool equal(Int a, Int b) { return {xsimd::batch_bool_cast<float>(a.raw == b.raw)}; }
SIGHTLANE_INLINE Bool unequal(Int a, Int b) { return {xsimd::batch_bool_cast<float>(a.raw != b.raw)}; }
SIGHTLANE_INLINE Int select(Bool which, Int a, Int b) {
    return as_bits(select(which, as_float(a), as_float(b)));
}

SIGHTLANE_INLINE Bool less_signed(Int a, Int b) {
    return {xsimd::batch_bool_cast<float>(as_signed(a) < as_signed(b))};
}

SIGHTLANE_INLINE Float load(const float* from) { return RawFloat::load_unaligned(from); }
SIGHTLANE_INLINE Int load(const std::uint32_t* from) { return RawInt::load_unaligned(from); }
SIGHTLANE_INLINE void store(float* to, Float a) { a.raw.store_unaligned(to); }
SIGHTLANE_INLINE void store(std::uint32_t* to, Int a) { a.raw.store_unaligned(to); }

// Without these a raw batch would find xsimd's own `store`, which needs alignment.
void store(float* to, const RawFloat& a) = delete;
void store(std::uint32_t* to, const RawInt& a) = delete;

} // namespace
} // namespace sightlane::kernels
