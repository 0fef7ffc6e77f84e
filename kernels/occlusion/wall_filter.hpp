// Which walls of a leaf block a ray, as far as floats can tell.
//
// Let d run along the ray, c from its start to a wall's first corner, and e (and f, in 3D) along the edges
// from that corner. By Cramer's rule, the ray meets the wall's line or plane at a point whose weights, on the
// ray's two ends and on the wall's corners, are determinants of those vectors over one denominator. The wall
// blocks the ray if all those determinants have one sign, and does not if two have opposite signs. One that
// is within the error bound of 0 has no known sign.
//
// The bound. Let u = 2^-24, L be the sum of the magnitudes of d's components, W the same for the longer of e
// and f, and C the largest magnitude in c. Each of these vectors is a difference, rounded once.
//  - In 2D, a term of a determinant is rounded 4 times: two inputs, their product and the difference. The
//    terms of the three determinants add up to at most LW, CW and LC in magnitude. A weight is one of them or
//    the difference of two, so it is off by at most 4u (LW + CW + LC).
//  - In 3D, a term is rounded 8 times: three inputs, two products, a difference and two sums. The terms of
//    the four determinants add up to at most LWW, CWW, LCW and LCW. The worst weight is the first less the
//    last two, with one more rounding between, so it is off by at most 17u W (LW + CW + LC).
//  - Fusing only leaves roundings out, and a weight's last subtraction cannot change its sign.
//  - The bound takes 5u and 18u. The spare u covers the terms in u^2, the bound's own rounding, and
//  underflow:
//    an operation loses at most 2^-126 to that, even when flushed to zero, and with L and W at least 2^-30
//    the loss ends up below 2^-36 of the product that u multiplies.
//  - The bound is multiplied by u last, so it overflows before any weight does. Only e x f could overflow
//    alone, and W is infinite long before that. No weight is beyond an infinite or NaN bound.
#pragma once

#include "kernels/occlusion/tree_slots.hpp"

namespace sightlane::kernels {
namespace {

/// The least and the greatest of some weights.
struct Spread {
    Float low, high;

    SIGHTLANE_INLINE Spread with(Float weight) const { return {min(low, weight), max(high, weight)}; }
};

SIGHTLANE_INLINE Spread spread_of(Float a, Float b) { return {min(a, b), max(a, b)}; }

SIGHTLANE_INLINE Spread crossing_weights(Vec<2> d, Vec<2> c, Vec<2> e) {
    const Float whole = cross(d, e)[0];
    const Float on_ray = cross(c, e)[0];
    const Float on_e = cross(c, d)[0];
    return spread_of(on_ray, whole - on_ray).with(on_e).with(whole - on_e);
}

SIGHTLANE_INLINE Spread crossing_weights(Vec<3> d, Vec<3> c, Vec<3> e, Vec<3> f) {
    Vec<3> normal = cross(e, f);
    Vec<3> swept = cross(d, c);
    const Float whole = dot(d, normal);
    const Float on_ray = dot(c, normal);
    const Float on_e = -dot(f, swept);
    const Float on_f = dot(e, swept);
    return spread_of(on_ray, whole - on_ray).with(on_e).with(on_f).with(whole - on_e - on_f);
}

template <int D>
SIGHTLANE_INLINE Float weight_error(Float ray_size, Float wall_size, Float corner_distance) {
    const Float products = mul_add(corner_distance, ray_size + wall_size, ray_size * wall_size);
    return (D == 2 ? products * 5.0F : products * 18.0F * wall_size) * 0x1p-24F;
}

/// A bit for each slot. A wall in neither is a close call.
struct Verdicts {
    std::uint32_t blocks, misses;
};

template <int D>
class WallFilter {
public:
    SIGHTLANE_INLINE void set_rays(std::size_t first_ray, Vec<D> from, Vec<D> along) {
        from_.set(first_ray, from);
        along_.set(first_ray, along);
        const Float size =
            fold<D>(abs(along[0]), [&](Float sum, int axis) { return sum + abs(along[axis]); });
        store(size_ + first_ray, max(size, least_filter_size));
    }

    SIGHTLANE_INLINE Verdicts judge(const TreeLeaf<D>& leaf, std::size_t ray) const {
        Vec<D> from = from_.in_every_lane(ray);
        Vec<D> along = along_.in_every_lane(ray);
        Verdicts verdicts{};
        for_slots([&](std::size_t slot) {
            const auto corner = [&](int k) {
                return each<D>([&](int axis) { return load_slots(leaf.corners[k][axis] + slot); });
            };
            Vec<D> first = corner(0);
            Vec<D> to_first = first - from;
            Spread weights;
            if constexpr (D == 2)
                weights = crossing_weights(along, to_first, corner(1) - first);
            else
                weights = crossing_weights(along, to_first, corner(1) - first, corner(2) - first);

            const Float agreement = max(weights.low, -weights.high);
            const Float error =
                weight_error<D>(size_[ray], load_slots(leaf.size + slot), largest_magnitude(to_first));
            verdicts.blocks |= slot_bits(agreement > error, slot);
            verdicts.misses |= slot_bits(agreement < -error, slot);
        });
        return verdicts;
    }

private:
    RayVectors<D> from_, along_;
    float size_[max_rays];
};

} // namespace
} // namespace sightlane::kernels
