// Whether a wall blocks a ray, as far as floats can tell.
//
// Let d run along the ray, c from its start to a wall's first corner, and e (and f, in 3D) along the edges
// from that corner. By Cramer's rule, the ray meets the wall's line or plane at a point whose weights, on the
// ray's two ends and on the wall's corners, are determinants of those vectors over one denominator. The wall
// blocks the ray if all those determinants have one sign, and does not if two have opposite signs. One that
// is within the error bound of 0 has no known sign.
//
// The bound. Let u = 2^-24, L be at least the sum of the magnitudes of d's components, W the same for the
// longer of e and f, and C the largest magnitude in c. Each of these vectors is a difference, rounded once.
//  - In 2D, a term of a determinant is rounded 5 times: two inputs, a product, a sum, and in a packet
//    a scaling. The terms of the three determinants add up to at most LW, CW and LC in magnitude. A weight is
//    one of them or the difference of two, so it is off by at most 5u (LW + CW + LC).
//  - In 3D, a term is rounded 8 times: three inputs, two products and three sums. The terms of the
//    four determinants add up to at most LWW, CWW, LCW and LCW. The worst weight is the first less the last
//    two, with one more rounding between, so it is off by at most 17u W (LW + CW + LC).
//  - Fusing only leaves roundings out, and a weight's last subtraction cannot change its sign.
//  - The bound takes 6u and 18u. The spare u covers underflow, the terms in u^2, and the rounding of the
//    bound and of its reciprocal.
//  - An operation loses at most 2^-126 to underflow, even when flushed to zero. With L and W at least 2^-30,
//    the loss ends up below 2^-36 of the product that u multiplies. After scaling, the bound is 1 and the
//    loss is multiplied by no more than L, which is then at most 2^60.
//  - The bound is multiplied by u last, so it overflows before any weight does. Only e x f could overflow
//    alone, and W is infinite long before that. No weight is beyond an infinite or NaN bound.
#pragma once

#include "kernels/walls/tree/tree_lanes.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
struct WallLanes {
    Vec<D> corners[std::size_t{D}];
    Float size; ///< W.
};

/// `read(row)` makes lanes of the eight floats that `row(leaf)` points at.
template <int D>
SIGHTLANE_INLINE WallLanes<D> read_walls(auto read) {
    WallLanes<D> walls;
    for_each_column<D>([&](std::size_t k) {
        walls.corners[k] = each<D>(
            [&](int axis) { return read([&](const TreeLeaf<D>& leaf) { return leaf.corners[k][axis]; }); });
    });
    walls.size = read([](const TreeLeaf<D>& leaf) { return leaf.size; });
    return walls;
}

template <int D>
SIGHTLANE_INLINE WallLanes<D> walls_of(const TreeLeaf<D>* leaves, const VisitLanes& lanes) {
    return read_walls<D>(
        [&](auto row) { return lanes.of_tree([&](std::size_t leaf) { return row(leaves[leaf]); }); });
}

/// The bound, from c, L and W.
template <int D>
SIGHTLANE_INLINE Float weight_error(Vec<D> c, Float ray_size, Float wall_size) {
    const Float products = mul_add(largest_magnitude(c), ray_size + wall_size, ray_size * wall_size);
    return (D == 2 ? products * 6.0F : products * 18.0F * wall_size) * 0x1p-24F;
}

/// The least and the greatest of some weights.
struct WeightRange {
    Float low, high;

    SIGHTLANE_INLINE WeightRange with(Float weight) const { return {min(low, weight), max(high, weight)}; }
};

/// `on_end` is the weight on the ray's far end, and `whole` the denominator.
SIGHTLANE_INLINE WeightRange ray_weights(Float on_end, Float whole) {
    return {min(on_end, whole - on_end), max(on_end, whole - on_end)};
}

/// A lane in neither is a close call.
struct Verdicts {
    Bool blocks, misses;
};

template <int D>
SIGHTLANE_INLINE Verdicts screen_crossing(Vec<D> from, Vec<D> d, Float ray_size, WallLanes<D> wall) {
    Vec<D> c = wall.corners[0] - from;
    const Float error = weight_error(c, ray_size, wall.size);
    Vec<D> e = wall.corners[1] - wall.corners[0];
    WeightRange weights;
    if constexpr (D == 2) {
        const Float whole = cross(d, e)[0];
        const Float on_e = cross(c, d)[0];
        weights = ray_weights(cross(c, e)[0], whole).with(on_e).with(whole - on_e);
    } else {
        Vec<D> minus_f = wall.corners[0] - wall.corners[2];
        Vec<D> normal = cross(minus_f, e);
        Vec<D> swept = cross(d, c);
        const Float whole = dot(d, normal);
        const Float on_e = dot(minus_f, swept);
        const Float on_f = dot(e, swept);
        weights = ray_weights(dot(c, normal), whole).with(on_e).with(on_f).with(whole - on_e - on_f);
    }
    const Float agreement = max(weights.low, -weights.high);
    return {agreement > error, agreement < -error};
}

} // namespace
} // namespace sightlane::kernels
