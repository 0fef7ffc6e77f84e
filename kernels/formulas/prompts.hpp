// What a player could use, and how good a choice each object is.
#pragma once

#include "kernels/formulas/angles.hpp"
#include "kernels/formulas/geometry.hpp"
#include "kernels/formulas/vision.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_INLINE Bool in_reach(Guard& guard, Vec<D> eye, Vec<D> forward, Float reach, Vec<D> object) {
    return in_range(guard, eye, object, reach) & in_front(guard, eye, forward, object);
}

/// Finite just for the objects in reach; the least wins.
template <int D, bool by_angle>
SIGHTLANE_INLINE Float prompt_cost(Guard& guard, Vec<D> eye, Vec<D> forward, Float reach, Vec<D> object) {
    const Float cost = by_angle ? angle_between(guard, forward, object - eye) : distance(guard, eye, object);
    return select(in_reach(guard, eye, forward, reach, object), min(cost, largest_float), infinity);
}

/// The least of `count` costs, or infinity. It reads `count` rounded up to a multiple of 16.
inline float least_cost(const float* costs, std::size_t count) {
    Float least = infinity;
    for (std::size_t i = 0; i < count; i += lane_count)
        least = min(least, load(costs + i));
    float lanes[lane_count];
    store(lanes, least);
    float result = infinity;
    for (const float lane : lanes)
        result = lane < result ? lane : result;
    return result;
}

} // namespace
} // namespace sightlane::kernels
