// Plain arithmetic, in one to three dimensions.
#pragma once

#include "kernels/math/vec.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Vec<D> add(Vec<D> a, Vec<D> b) {
    return a + b;
}

template <int D>
SIGHTLANE_INLINE Vec<D> subtract(Vec<D> a, Vec<D> b) {
    return a - b;
}

template <int D>
SIGHTLANE_INLINE Vec<D> scale(Vec<D> v, Float s) {
    return v * s;
}

template <int D>
SIGHTLANE_INLINE Vec<D> add_scaled(Vec<D> a, Vec<D> b, Float s) {
    return each<D>([&](int i) { return mul_add(b[i], s, a[i]); });
}

template <int D>
SIGHTLANE_INLINE Vec<D> lerp(Vec<D> a, Vec<D> b, Float t) {
    return select(equal(t, 1.0F), b, add_scaled(a, b - a, t));
}

} // namespace
} // namespace sightlane::kernels
