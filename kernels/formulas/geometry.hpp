// Lengths, directions and projections.
#pragma once

#include "kernels/math/guard.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Float length_squared(Vec<D> v) {
    return dot(v, v);
}

template <int D>
SIGHTLANE_INLINE Float distance_squared(Vec<D> a, Vec<D> b) {
    return length_squared(b - a);
}

template <int D>
SIGHTLANE_INLINE Float length_of(const Scaled<D>& s) {
    return s.root().value() * s.unit;
}

template <int D>
SIGHTLANE_INLINE Vec<D> direction_of(const Scaled<D>& s) {
    return s.v * s.root().inverse();
}

/// `normalize` for a vector known to be of ordinary length, or zero.
template <int D>
SIGHTLANE_INLINE Vec<D> unit(Vec<D> v) {
    return v * Root(dot(v, v)).inverse();
}

template <int D>
SIGHTLANE_INLINE Float length(Guard& guard, Vec<D> v) {
    return length_of(measure(guard, v));
}

template <int D>
SIGHTLANE_INLINE Float distance(Guard& guard, Vec<D> a, Vec<D> b) {
    return length(guard, b - a);
}

template <int D>
SIGHTLANE_INLINE Vec<D> normalize(Guard& guard, Vec<D> v) {
    return direction_of(measure(guard, v));
}

template <int D>
SIGHTLANE_INLINE Vec<D> normalize_or(Guard& guard, Vec<D> v, Vec<D> fallback) {
    return select(is_nonzero(v), normalize(guard, v), fallback);
}

template <int D>
SIGHTLANE_INLINE Vec<D> direction(Guard& guard, Vec<D> from, Vec<D> to) {
    return direction_of(measure_between(guard, from, to));
}

/// The distance is the last component.
template <int D>
SIGHTLANE_INLINE Vec<D + 1> direction_and_distance(Guard& guard, Vec<D> from, Vec<D> to) {
    Scaled<D> d = measure_between(guard, from, to);
    Vec<D> along = direction_of(d);
    const Float far = length_of(d);
    return each<D + 1>([&](int i) { return i < D ? along[i] : far; });
}

template <int D>
SIGHTLANE_INLINE Vec<D> clamp_length(Guard& guard, Vec<D> v, Float max_length) {
    Scaled<D> s = measure(guard, v);
    const Float limit = max(0.0F, max_length);
    return select(length_of(s) <= limit, v, direction_of(s) * limit);
}

/// The projection, in the unit of `v`.
template <int D>
SIGHTLANE_INLINE Vec<D> part_along(const Scaled<D>& v, const Scaled<D>& onto) {
    return onto.v * (dot(v.v, onto.v) / max(tiny, onto.squared));
}

template <int D>
SIGHTLANE_INLINE Vec<D> project(Guard& guard, Vec<D> v, Vec<D> onto) {
    Scaled<D> s = measure(guard, v);
    return part_along(s, measure(guard, onto)) * s.unit;
}

template <int D>
SIGHTLANE_INLINE Float scalar_project(Guard& guard, Vec<D> v, Vec<D> onto) {
    Scaled<D> s = measure(guard, v);
    Scaled<D> axis = measure(guard, onto);
    return axis.root().divide(dot(s.v, axis.v)) * s.unit;
}

/// `v` less its projection: once to reject, twice to reflect.
template <int D, int times>
SIGHTLANE_INLINE Vec<D> remove_part(Guard& guard, Vec<D> v, Vec<D> onto) {
    const auto remove = [](Vec<D> whole, Vec<D> part) {
        return times == 1 ? whole - part : (whole - part) - part;
    };
    Scaled<D> s = measure(guard, v);
    Vec<D> part = part_along(s, measure(guard, onto));
    Vec<D> rest = remove(v, part * s.unit);
    if (!s.rescaled())
        return rest;
    // Near the largest float, the projection can overflow where the result does not.
    return select(is_finite(rest), rest, remove(s.v, part) * s.unit);
}

} // namespace
} // namespace sightlane::kernels
