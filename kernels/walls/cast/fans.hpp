// The one form in which rays reach the walls.
//
// A fan is an eye and a run of points that it looks at. Walls can then do once what the rays of an observer
// have in common. A lone ray is a fan of one.
//
//     eye    a        b  c            three fans
//     ends   3        4  6
//     to     p  q  r  s  t  u         six rays: ap, aq, ar, bs, ct, cu
#pragma once

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

constexpr std::size_t max_rays = 256;

/// What a tree of walls keeps for each observer from one frame to the next: a word for each of its first
/// rays, which says where that ray was blocked. Any bits give the same answers, and all ones say nothing.
struct Hints {
    static constexpr std::size_t per_observer = 32;

    std::uint32_t* words;          ///< Null if there are none. No other thread uses those of these observers.
    const std::uint32_t* observer; ///< By fan.
};

/// The arrays have no padding. A ray with no length is never blocked. One with an end that is not finite may
/// get either answer, but the kernel must still end, stay in bounds and be right about the others. A ray
/// whose bit arrives clear need not be tested.
struct Fans {
    std::size_t count;         ///< If it is `ray_count`, every ray is a lone one.
    std::size_t ray_count;     ///< From 1 to `max_rays`.
    const float* eye[3];       ///< By fan.
    const std::uint32_t* ends; ///< By fan: the place after its last ray. No fan is empty.
    const float* to[3];        ///< By ray.
    std::uint64_t* clear;      ///< Walls clear the bit of each blocked ray, and leave the others alone.
    Hints hints = {};
};

/// The targets with a radius that some rays belong to, by ray. All are finite. A radius of 0 is a point,
/// which owns no wall.
struct Bodies {
    const float* centre[3];
    const float* radius;
    const float* eye[3] = {}; ///< Of the observer. Null if the rays start there.
};

} // namespace sightlane::kernels
