// A vector of lanes, in any dimension. Locals that hold several lanes are not declared const anywhere under
// kernels/: GCC 12 would keep them in memory, which made some loops five times slower.
#pragma once

#include "kernels/math/root.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
struct Vec {
    Float axes[static_cast<std::size_t>(D)];

    SIGHTLANE_INLINE Float operator[](int axis) const { return axes[axis]; }
};

/// `{f(0), f(1), ...}`, spelled out so that no build type leaves a loop.
template <int D, class F>
SIGHTLANE_INLINE Vec<D> each(F f) {
    if constexpr (D == 1)
        return {f(0)};
    else if constexpr (D == 2)
        return {f(0), f(1)};
    else if constexpr (D == 3)
        return {f(0), f(1), f(2)};
    else
        return {f(0), f(1), f(2), f(3)};
}

/// Calls `visit(0)` up to `visit(N - 1)`, unrolled, for a few arrays that a loop treats alike.
template <std::size_t N, class Visit>
SIGHTLANE_INLINE void for_each_column(Visit visit) {
    SIGHTLANE_UNROLL(6)
    for (std::size_t c = 0; c < N; ++c)
        visit(c);
}

/// `step(... step(start, 1) ..., D - 1)`.
template <int D, class T, class Step>
SIGHTLANE_INLINE T fold(T start, Step step) {
    if constexpr (D == 1)
        return start;
    else
        return step(fold<D - 1>(start, step), D - 1);
}

template <int D>
SIGHTLANE_INLINE Vec<D> operator+(Vec<D> a, Vec<D> b) {
    return each<D>([&](int i) { return a[i] + b[i]; });
}

template <int D>
SIGHTLANE_INLINE Vec<D> operator-(Vec<D> a, Vec<D> b) {
    return each<D>([&](int i) { return a[i] - b[i]; });
}

template <int D>
SIGHTLANE_INLINE Vec<D> operator*(Vec<D> v, Float s) {
    return each<D>([&](int i) { return v[i] * s; });
}

template <int D>
SIGHTLANE_INLINE Vec<D> operator/(Vec<D> v, Float s) {
    return each<D>([&](int i) { return v[i] / s; });
}

template <int D>
SIGHTLANE_INLINE Vec<D> select(Bool which, Vec<D> a, Vec<D> b) {
    return each<D>([&](int i) { return select(which, a[i], b[i]); });
}

template <int D>
SIGHTLANE_INLINE Vec<D> in_registers(Vec<D> v) {
    return each<D>([&](int i) { return in_registers(v[i]); });
}

template <int D>
SIGHTLANE_INLINE Float dot(Vec<D> a, Vec<D> b) {
    return fold<D>(a[0] * b[0], [&](Float sum, int i) { return mul_add(a[i], b[i], sum); });
}

/// A cross product has one component in 2D, and three in 3D.
template <int D>
using Cross = Vec<D == 2 ? 1 : 3>;

template <int D>
SIGHTLANE_INLINE Cross<D> cross(Vec<D> a, Vec<D> b) {
    const auto area = [&](int i, int j) { return mul_sub(a[i], b[j], a[j] * b[i]); };
    if constexpr (D == 2)
        return {area(0, 1)};
    else
        return {area(1, 2), area(2, 0), area(0, 1)};
}

/// The length of a vector whose square cannot overflow.
template <int D>
SIGHTLANE_INLINE Float norm(Vec<D> v) {
    if constexpr (D == 1)
        return abs(v[0]);
    else
        return Root(dot(v, v)).value();
}

/// A quarter turn from +x towards +y.
SIGHTLANE_INLINE Vec<2> perpendicular(Vec<2> v) { return {-v[1], v[0]}; }

template <int D>
SIGHTLANE_INLINE Bool is_nonzero(Vec<D> v) {
    const Int bits = fold<D>(as_bits(v[0]), [&](Int all, int i) { return all | as_bits(v[i]); });
    return unequal(as_float(bits), 0.0F);
}

template <int D>
SIGHTLANE_INLINE Bool is_finite(Vec<D> v) {
    return fold<D>(is_finite(v[0]), [&](Bool all, int i) { return all & is_finite(v[i]); });
}

/// A result with a bit beside it.
template <int D>
struct Flagged {
    Vec<D> value;
    Bool flag;
};

} // namespace
} // namespace sightlane::kernels
