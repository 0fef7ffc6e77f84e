// Which boxes a ray may touch, by the slab test. It can name a box too many, and never one too few.
//
// A ray is `from + t * along`, for t from 0 to 1. It meets a side of a box at `side * rate + offset`, where
// `rate` is `1 / along` and `offset` is `-from * rate`. It touches the box if it has entered on every axis
// before it leaves on any.
//
// Why rounding loses no box. Let u = 2^-24, and let the ray touch a wall in the box at t, with coordinate x.
//  - The stored sides are at least 6u |x| beyond x: the margin is 8u, adding it rounds once, and the side of
//    a slice was rounded once before.
//  - Rounding `side * rate` is like moving the side by u |x|. Rounding `offset` is like moving `from` by
//    u |from|, which is at most u |x| + u t |along|. The margin absorbs both terms in x, with 4u |x| to
//    spare.
//  - The term in t is left, and the roundings of `along`, `rate` and the sum. So the ray is found to enter by
//    t (1 + 4u), and to leave no sooner than t (1 - 4u). Stretching the time of leaving by 16u covers both,
//    and adding 2^-120 covers underflow.
//  - `along` is given a magnitude of at least 2^-100 and 2^-30 |from|, so that `rate` and `offset` are
//    finite. That moves the ray by less than the spare margin. `side * rate` may still overflow, but then the
//    true value is as far outside [0, 1], on the same side.
//  - Beyond 2^125, `rate` could be subnormal. Such a ray gets a rate of 0, and so touches every box.
#pragma once

#include "kernels/walls/tree/tree_lanes.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
struct BoxLanes {
    Vec<D> low, high;
};

template <int D>
SIGHTLANE_INLINE BoxLanes<D> boxes_of(const TreeNode<D>* nodes, const VisitLanes& lanes) {
    return {each<D>([&](int axis) { return lanes.of_tree([&](auto i) { return nodes[i].low[axis]; }); }),
            each<D>([&](int axis) { return lanes.of_tree([&](auto i) { return nodes[i].high[axis]; }); })};
}

template <int D>
SIGHTLANE_INLINE Vec<D> slab_rate(Vec<D> from, Vec<D> along) {
    const Bool ordinary = largest_magnitude(along) < 0x1p125F;
    return each<D>([&](int axis) {
        const Float least = max(abs(from[axis]) * 0x1p-30F, 0x1p-100F);
        const Float magnitude = select(ordinary, 1.0F / max(abs(along[axis]), least), 0.0F);
        return as_float(as_bits(magnitude) | (as_bits(along[axis]) & 0x80000000U));
    });
}

/// For the ray up to `leave`.
template <int D>
SIGHTLANE_INLINE Bool ray_misses(BoxLanes<D> box, Vec<D> rate, Vec<D> offset, Float leave) {
    Float enter = 0.0F;
    SIGHTLANE_UNROLL(3)
    for (int axis = 0; axis < D; ++axis) {
        const Float at_low = mul_add(box.low[axis], rate[axis], offset[axis]);
        const Float at_high = mul_add(box.high[axis], rate[axis], offset[axis]);
        // An infinite side times a rate of 0 is NaN, which these pass over.
        enter = max(min(at_low, at_high), enter);
        leave = min(max(at_low, at_high), leave);
    }
    return mul_add(leave, 1.0F + 0x1p-20F, 0x1p-120F) < enter;
}

} // namespace
} // namespace sightlane::kernels
