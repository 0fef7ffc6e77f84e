// The rare path. A formula is written once, with its awkward cases behind `guard.handles(lanes)`. The hot
// loop runs it with a hopeful guard, which compiles those branches away and only notes the lanes; the driver
// then runs that stretch again with a careful one. A careful branch must leave every other lane's bits as
// they are.
#pragma once

#include "kernels/math/vec.hpp"

namespace sightlane::kernels {
namespace {

class Guard {
public:
    /// Hopeful, and lets zero vectors trip it too, which saves telling them from tiny ones.
    SIGHTLANE_INLINE static Guard strict() { return Guard(Known::ordinary); }
    SIGHTLANE_INLINE static Guard hopeful() { return Guard(Known::ordinary_or_zero); }
    SIGHTLANE_INLINE static Guard careful() { return Guard(Known::nothing); }

    SIGHTLANE_INLINE bool is_strict() const { return assumed_ == Known::ordinary; }

    /// Whether the caller must deal with these lanes now. The fast kernels have no rare path.
    SIGHTLANE_INLINE bool handles(Bool lanes) {
        if constexpr (!exact)
            return false;
        if (assumed_ == Known::nothing)
            return any(lanes);
        noted_ = noted_ | lanes;
        return false;
    }

    /// Whether a hopeful run's results must be thrown away.
    SIGHTLANE_INLINE bool tripped() const { return exact && any(noted_); }

private:
    SIGHTLANE_INLINE explicit Guard(Known assumed) : noted_(no_lanes()), assumed_(assumed) {}

    Bool noted_;
    Known assumed_;
};

/// Outside [2^-40, 2^60], or NaN: two such squares could not be multiplied. Shifted so that the range starts
/// at the lowest integer, it is one comparison.
SIGHTLANE_INLINE Bool is_extreme(Float squared) {
    constexpr std::uint32_t low = (127U - 40) << 23;
    constexpr std::uint32_t high = (127U + 60) << 23;
    constexpr std::uint32_t shift = 0x80000000U - low;
    return less_signed(held(high + shift), as_bits(squared) + held(shift));
}

/// A vector as `v * unit`, where `unit` is a power of two and `v` is zero or of ordinary length.
template <int D>
struct Scaled {
    Vec<D> v;
    Float squared; ///< `dot(v, v)`.
    Float unit;
    Float per_unit; ///< `1 / unit`.
    Known known;    ///< Unless it is `nothing`, every unit is 1 and every lane finite.

    SIGHTLANE_INLINE bool rescaled() const { return known == Known::nothing; }
    SIGHTLANE_INLINE Root root() const { return Root(squared, known); }

    /// `test`, but false where the vector is infinite or NaN.
    SIGHTLANE_INLINE Bool if_finite(Bool test) const {
        return rescaled() ? test & (squared < infinity) : test;
    }
};

/// Brings the largest component near 1 in the given lanes.
template <int D>
SIGHTLANE_INLINE Scaled<D> rescale(Bool lanes, Vec<D> v) {
    const Float largest = fold<D>(abs(v[0]), [&](Float most, int i) { return max(most, abs(v[i])); });
    const Float power = clamp(as_float(as_bits(largest) & 0x7f800000U), 0x1p-126F, 0x1p126F);
    const Float unit = select(lanes, power, 1.0F);
    const Float per_unit = as_float(Int(254U << 23) - as_bits(unit));
    Vec<D> scaled = v * per_unit;
    return {scaled, dot(scaled, scaled), unit, per_unit, Known::nothing};
}

/// Zero vectors are common in games, so they stay on the hot path.
template <int D>
SIGHTLANE_INLINE Scaled<D> measure(Guard& guard, Vec<D> v) {
    // The fast kernels make a zero length tiny, which costs nothing where multiply-add is fused.
    if constexpr (!exact)
        return {
            v, fold<D>(mul_add(v[0], v[0], tiny), [&](Float sum, int i) { return mul_add(v[i], v[i], sum); }),
            1.0F, 1.0F, Known::ordinary};
    const Float squared = dot(v, v);
    const Bool extreme = guard.is_strict() ? is_extreme(squared) : is_extreme(squared) & is_nonzero(v);
    if (guard.handles(extreme))
        return rescale(extreme, v);
    return {v, squared, 1.0F, 1.0F, guard.is_strict() ? Known::ordinary : Known::ordinary_or_zero};
}

/// `measure(to - from)`, whose direction is right even where the difference overflows. Its unit is then
/// infinite.
template <int D>
SIGHTLANE_INLINE Scaled<D> measure_between(Guard& guard, Vec<D> from, Vec<D> to) {
    Scaled<D> d = measure(guard, to - from);
    if (!d.rescaled())
        return d;
    const Bool fits = d.squared < infinity;
    Scaled<D> half = rescale(!fits, to * 0.5F - from * 0.5F);
    return {select(fits, d.v, half.v), select(fits, d.squared, half.squared), select(fits, d.unit, infinity),
            d.per_unit, Known::nothing};
}

} // namespace
} // namespace sightlane::kernels
