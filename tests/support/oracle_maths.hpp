// Vector maths for the oracles. A double holds any product of four floats, so nothing here needs rescaling.
#pragma once

#include "oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace table {

inline constexpr double pi = 3.14159265358979323846;
inline constexpr double float_max = std::numeric_limits<float>::max();

/// The error of a result that is wrong by any measure.
inline constexpr double broken = 1e30;

inline Value operator+(Value a, Value b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Value operator-(Value a, Value b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Value operator*(Value v, double s) { return {v.x * s, v.y * s, v.z * s}; }
inline bool operator==(Value a, Value b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

inline double inner(Value a, Value b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Value outer(Value a, Value b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double norm(Value v) { return std::sqrt(inner(v, v)); }
inline double largest(Value v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); }
inline bool is_zero(Value v) { return v == Value{}; }

inline Value unit(Value v) { return is_zero(v) ? Value{} : v * (1 / norm(v)); }
inline double cosine(Value a, Value b) { return inner(unit(a), unit(b)); }

inline double angle(Value a, Value b) {
    return is_zero(a) || is_zero(b) ? 0 : std::atan2(norm(outer(a, b)), inner(a, b));
}

/// Rounding a double operation on floats gives the float operation's result. Volatile, because g++ 12's
/// vectoriser drops a round trip through float.
inline double rounded(double value) {
    const volatile auto narrow = static_cast<float>(value);
    return narrow;
}

inline Value rounded(Value v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

inline bool fits_float(Value v) { return largest(v) <= float_max || std::isfinite(largest(rounded(v))); }

/// What a sum of products, one for each dimension, may lose to underflow.
inline double dot_underflow(const Trial& t) { return t.dimensions == 3 ? 2 * t.tiny : t.tiny; }

inline Verdict require(bool holds, const char* what) { return {true, holds ? 0 : broken, what}; }

/// Both must hold.
inline Verdict operator&(Verdict a, Verdict b) {
    return !a.decided || (b.decided && b.error > a.error) ? b : a;
}

inline bool in_fast_range(Value v) { return is_zero(v) || (norm(v) >= 1e-6 && norm(v) <= 1e9); }

} // namespace table
