// Sine, cosine and arctangent from plain arithmetic. xsimd's differ between CPUs and depend on the other
// lanes.
#pragma once

#include "kernels/math/guard.hpp"

namespace sightlane::kernels {
namespace {

constexpr float pi = 3.14159265358979323846F;
constexpr float radians_per_degree = 0.01745329251994329577F;
constexpr float degrees_per_radian = 57.2957795130823208768F;

/// `first + x * (rest[0] + x * (rest[1] + ...))`.
template <class... Rest>
SIGHTLANE_INLINE Float polynomial(Float x, float first, Rest... rest) {
    if constexpr (sizeof...(rest) == 0)
        return first;
    else
        return mul_add(polynomial(x, rest...), x, first);
}

/// The angle of (x, y) in [0, pi], for `y >= 0` and a vector that is zero or of ordinary length.
SIGHTLANE_INLINE Float upper_angle(Float y, Float x) {
    const Float t = min(y, abs(x)) / max(tiny, max(y, abs(x)));
    const Float tt = t * t;
    // The minimax fit of atan on [0, 1] with slope 1 at 0; off by 5e-8.
    const Float octant = mul_add(t * tt,
                                 polynomial(tt, -0.33331659F, 0.19962704F, -0.139765825F, 0.0979423557F,
                                            -0.0577736045F, 0.0230401466F, -0.00435540884F),
                                 t);
    const Float quadrant = select(y > abs(x), pi / 2 - octant, octant);
    return select(x < 0.0F, pi - quadrant, quadrant);
}

SIGHTLANE_INLINE Float negate_where(Bool lanes, Float a) { return select(lanes, -a, a); }

/// (cos, sin) of `quarters * pi / 2 + rest`, for whole `|quarters| < 2^22` and `|rest| < 0.83`, where the
/// Taylor series are off by under 4e-9.
SIGHTLANE_INLINE Vec<2> unit_circle(Float quarters, Float rest) {
    const Float rr = rest * rest;
    const Float sine =
        mul_add(rest * rr, polynomial(rr, -1.0F / 6, 1.0F / 120, -1.0F / 5040, 1.0F / 362880), rest);
    const Float cosine =
        polynomial(rr, 1.0F, -1.0F / 2, 1.0F / 24, -1.0F / 720, 1.0F / 40320, -1.0F / 3628800);
    const Int quadrant = as_bits(quarters + 0x1.8p23F);
    const Bool odd = equal(quadrant & 1U, 1U);
    const Bool lower = equal(quadrant & 2U, 2U);
    return {negate_where(lower, select(odd, -sine, cosine)), negate_where(lower, select(odd, cosine, sine))};
}

/// A small angle that is equal, modulo 360, to one of 2^24 or more. That one is `m * 2^e` with whole `m` and
/// `e >= 1`, and from `e = 3` on, `2^e` repeats modulo 360 every 12. Every step is exact.
SIGHTLANE_INLINE Float reduce_huge_degrees(Float degrees) {
    const Int bits = as_bits(degrees);
    const Float mantissa = as_float((bits & 0x807fffffU) | (127U + 23) << 23);
    const Float exponent = to_float((bits >> 23 & 0xffU) - (127U + 23));
    const Float short_mantissa = mantissa - round(mantissa * (1.0F / 360)) * 360.0F;
    const Float short_exponent = exponent - max(0.0F, round((exponent - 8.5F) * (1.0F / 12))) * 12.0F;
    const Float reduced = short_mantissa * as_float((truncate(short_exponent) + 127U) << 23);
    return select(is_finite(degrees), reduced, not_a_number);
}

/// For `|degrees| < 2^24`, where taking off whole quarter turns is exact.
SIGHTLANE_INLINE Vec<2> direction_from_small_degrees(Float degrees) {
    const Float quarters = round(degrees * (1.0F / 90));
    return unit_circle(quarters, (degrees - quarters * 90.0F) * radians_per_degree);
}

SIGHTLANE_INLINE Vec<2> direction_from_degrees(Guard& guard, Float degrees) {
    const Bool huge = abs(degrees) >= 0x1p24F;
    if (guard.handles(huge))
        degrees = select(huge, reduce_huge_degrees(degrees), degrees);
    return direction_from_small_degrees(degrees);
}

/// For `|radians| <= 8192`. The first two pieces of pi / 2 have 11 bits at most, so their multiples are
/// exact.
SIGHTLANE_INLINE Vec<2> direction_from_small_radians(Float radians) {
    constexpr double half_pi = 1.57079632679489661923;
    constexpr float high = 0x1.92p0F;
    constexpr float middle = 0x1.fb4p-12F;
    constexpr auto low = static_cast<float>(half_pi - double{high} - double{middle});
    const Float quarters = round(radians * (2 / pi));
    return unit_circle(quarters, ((radians - quarters * high) - quarters * middle) - quarters * low);
}

SIGHTLANE_INLINE Vec<2> direction_from_radians(Guard& guard, Float radians) {
    Vec<2> result = direction_from_small_radians(radians);
    const Bool huge = (abs(radians) > 8192.0F) & is_finite(radians);
    if (guard.handles(huge))
        return select(huge, direction_from_degrees(guard, clamp(radians, -1e36F, 1e36F) * degrees_per_radian),
                      result);
    return result;
}

} // namespace
} // namespace sightlane::kernels
