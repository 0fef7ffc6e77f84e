// The lane layer: `Float`, `Int` and `Bool`, as wide as the instruction set being compiled, whose folder is
// on the include path. Every operation gives the same bits on all of them, unless SIGHTLANE_FUSED is defined.
//
// Everything under kernels/ has internal linkage and calls no inline function of the standard library: the
// linker would merge the copies built for different instruction sets, and an old CPU would run the AVX one.
#pragma once

#include "kernels/isa/tables.hpp"

// An Apple universal build compiles each instruction set for the other architecture too, and never links it.
#if SIGHTLANE_ISA_FITS
#include <lanes.hpp>
#else
#undef SIGHTLANE_FUSED
#include "kernels/isa/scalar/lanes.hpp"
#endif

namespace sightlane::kernels {
namespace {

static_assert(lane_count <= max_lanes);

constexpr float infinity = __builtin_bit_cast(float, 0x7f800000U);
constexpr float largest_float = 0x1.fffffep127F;
constexpr float not_a_number = __builtin_bit_cast(float, 0x7fc00000U);

/// Far below any squared length that the formulas divide by: `max(tiny, x)` turns 0 / 0 into 0.
constexpr float tiny = 0x1p-120F;

SIGHTLANE_INLINE Bool operator>(Float a, Float b) { return b < a; }
SIGHTLANE_INLINE Bool operator>=(Float a, Float b) { return b <= a; }
SIGHTLANE_INLINE Bool is_finite(Float a) { return abs(a) < infinity; }
SIGHTLANE_INLINE Float square(Float a) { return a * a; }

/// Never -0, so that an exact zero prints as users expect.
SIGHTLANE_INLINE Float operator-(Float a) { return 0.0F - a; }

/// Keeps a NaN in `a`.
SIGHTLANE_INLINE Float clamp(Float a, Float low, Float high) { return min(high, max(low, a)); }

/// The nearest whole number, for `|a| <= 2^22`: the sum has no bits left for a fraction.
SIGHTLANE_INLINE Float round(Float a) { return (a + 0x1.8p23F) - 0x1.8p23F; }

/// Lane i holds i.
SIGHTLANE_INLINE Int lane_indices() {
    static constexpr std::uint32_t indices[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(indices);
}

#if defined(SIGHTLANE_FUSED)
constexpr bool exact = false;
#else
constexpr bool exact = true;
SIGHTLANE_INLINE Float mul_add(Float a, Float b, Float c) { return a * b + c; }
SIGHTLANE_INLINE Float mul_sub(Float a, Float b, Float c) { return a * b - c; }
#endif

// An instruction set that has a quicker way to one of these defines a plain function, which wins over the
// template.

/// `1 / b`, for `b` in [2^-60, 2^60].
template <class = void>
SIGHTLANE_INLINE Float ordinary_reciprocal(Float b) {
    return 1.0F / b;
}

/// `min(abs(a), least)`, for `least >= 0`.
template <class = void>
SIGHTLANE_INLINE Float least_magnitude(Float a, Float least) {
    return min(abs(a), least);
}

/// For a value just loaded that has several uses: keeps the compiler from reading the memory again for each.
template <class = void>
SIGHTLANE_INLINE Float in_registers(Float lanes) {
    return lanes;
}

/// A constant that is hidden where `in_registers` hides. With AVX, GCC would build it anew in each round of a
/// busy loop, and compare with it in two instructions.
SIGHTLANE_INLINE Int held(std::uint32_t constant) { return as_bits(in_registers(as_float(Int(constant)))); }

} // namespace
} // namespace sightlane::kernels
