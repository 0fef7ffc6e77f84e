// One lane. This file is also the specification of what the wide lanes compute.
#pragma once

#include "kernels/isa/compiler.hpp"

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <math.h>

namespace sightlane::kernels {
namespace {

constexpr std::size_t lane_count = 1;

struct Bool {
    bool raw;
};

/// It also carries words that are not numbers, and keeps every bit of them. Never return such a word as a
/// plain `float`: on 32-bit x86 that passes through x87, which sets a bit of any signalling NaN.
struct Float {
    Float() = default;
    SIGHTLANE_INLINE Float(float value) : raw(value) {}
#if defined(__i386__) && defined(__GNUC__) && !defined(__OPTIMIZE__)
    union {
        float raw;
        std::uint32_t unused; ///< Some systems return a struct of just a float through x87 too.
    };
#else
    float raw;
#endif
};

/// 32 bits that wrap.
struct Int {
    Int() = default;
    SIGHTLANE_INLINE Int(std::same_as<std::uint32_t> auto value) : raw(value) {}
    std::uint32_t raw;
};

SIGHTLANE_INLINE Bool operator&(Bool a, Bool b) { return {static_cast<bool>(a.raw & b.raw)}; }
SIGHTLANE_INLINE Bool operator|(Bool a, Bool b) { return {static_cast<bool>(a.raw | b.raw)}; }
SIGHTLANE_INLINE Bool operator!(Bool a) { return {!a.raw}; }
SIGHTLANE_INLINE Bool no_lanes() { return {false}; }
SIGHTLANE_INLINE bool any(Bool a) { return a.raw; }

/// Lane i is bit i. `from_bits` ignores the bits above the lanes.
SIGHTLANE_INLINE std::uint32_t to_bits(Bool a) { return static_cast<std::uint32_t>(a.raw); }
SIGHTLANE_INLINE Bool from_bits(std::uint32_t bits) { return {(bits & 1) != 0}; }

SIGHTLANE_INLINE Float operator+(Float a, Float b) { return a.raw + b.raw; }
SIGHTLANE_INLINE Float operator-(Float a, Float b) { return a.raw - b.raw; }
SIGHTLANE_INLINE Float operator*(Float a, Float b) { return a.raw * b.raw; }
SIGHTLANE_INLINE Float operator/(Float a, Float b) { return a.raw / b.raw; }
SIGHTLANE_INLINE Float sqrt(Float a) { return ::sqrtf(a.raw); }
SIGHTLANE_INLINE Float abs(Float a) { return ::fabsf(a.raw); }
SIGHTLANE_INLINE Bool operator<(Float a, Float b) { return {a.raw < b.raw}; }
SIGHTLANE_INLINE Bool operator<=(Float a, Float b) { return {a.raw <= b.raw}; }
SIGHTLANE_INLINE Bool equal(Float a, Float b) { return {a.raw == b.raw}; }
SIGHTLANE_INLINE Bool unequal(Float a, Float b) { return {a.raw != b.raw}; } ///< True for a NaN.
SIGHTLANE_INLINE Float select(Bool which, Float a, Float b) { return which.raw ? a.raw : b.raw; }

SIGHTLANE_INLINE float disguised(float value) {
    SIGHTLANE_DISGUISE(value);
    return value;
}

/// Both give `b` on a tie or if either is NaN.
SIGHTLANE_INLINE Float min(Float a, Float b) { return disguised(a.raw) < b.raw ? a.raw : b.raw; }
SIGHTLANE_INLINE Float max(Float a, Float b) { return disguised(a.raw) > b.raw ? a.raw : b.raw; }

SIGHTLANE_INLINE Int operator+(Int a, Int b) { return a.raw + b.raw; }
SIGHTLANE_INLINE Int operator-(Int a, Int b) { return a.raw - b.raw; }
SIGHTLANE_INLINE Int operator&(Int a, Int b) { return a.raw & b.raw; }
SIGHTLANE_INLINE Int operator|(Int a, Int b) { return a.raw | b.raw; }
SIGHTLANE_INLINE Int operator^(Int a, Int b) { return a.raw ^ b.raw; }
SIGHTLANE_INLINE Int operator<<(Int a, int bits) { return a.raw << bits; }
SIGHTLANE_INLINE Int operator>>(Int a, int bits) { return a.raw >> bits; }
SIGHTLANE_INLINE Bool equal(Int a, Int b) { return {a.raw == b.raw}; }
SIGHTLANE_INLINE Bool unequal(Int a, Int b) { return {a.raw != b.raw}; }
SIGHTLANE_INLINE Int select(Bool which, Int a, Int b) { return which.raw ? a.raw : b.raw; }

SIGHTLANE_INLINE Bool less_signed(Int a, Int b) {
    return {static_cast<std::int32_t>(a.raw) < static_cast<std::int32_t>(b.raw)};
}

SIGHTLANE_INLINE Int as_bits(Float a) {
    Int bits;
    std::memcpy(&bits.raw, &a.raw, sizeof bits.raw);
    return bits;
}

SIGHTLANE_INLINE Float as_float(Int a) { return __builtin_bit_cast(float, a.raw); }
SIGHTLANE_INLINE Float to_float(Int a) { return static_cast<float>(static_cast<std::int32_t>(a.raw)); }

/// Rounds towards zero. The value must fit a signed 32-bit integer: CPUs disagree about the rest.
SIGHTLANE_INLINE Int truncate(Float a) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(a.raw));
}

SIGHTLANE_INLINE Float load(const float* from) { return *from; }
SIGHTLANE_INLINE Int load(const std::uint32_t* from) { return *from; }
SIGHTLANE_INLINE void store(float* to, Float a) { *to = a.raw; }
SIGHTLANE_INLINE void store(std::uint32_t* to, Int a) { *to = a.raw; }

/// The first `count` lanes, from 1 to all, and no byte beyond them. The other lanes load as zero.
SIGHTLANE_INLINE Float load_first(const float* from, std::size_t /*count*/) { return load(from); }
SIGHTLANE_INLINE void store_first(float* to, Float a, std::size_t /*count*/) { store(to, a); }

/// Packs the lanes whose bit is set at `to`, and returns how many. It may write a whole vector there.
SIGHTLANE_INLINE std::size_t store_packed(std::uint32_t* to, Int a, std::uint32_t bits) {
    *to = a.raw;
    return bits;
}

} // namespace
} // namespace sightlane::kernels
