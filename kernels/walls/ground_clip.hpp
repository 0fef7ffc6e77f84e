// Puts one ray on a grid, wherever its ends are. It needs no lane layer.
#pragma once

#include "kernels/math/scalars.hpp"
#include "kernels/walls/ground_frame.hpp"

#include <cstddef>

namespace sightlane::kernels {
namespace {

/// Component `c` of a position, on the grid. A height stays as it is.
template <class Number>
SIGHTLANE_INLINE Number place_of(const GroundFrame& frame, int c, Number world) {
    return c < 2 ? (world - frame.origin[c]) / frame.cell_size : world;
}

/// One ray's ends, in the world.
struct WorldRay {
    float from[3], to[3];
};

template <int D>
SIGHTLANE_INLINE WorldRay ray_at(const float* const* eyes, std::size_t eye, const float* const* to,
                                 std::size_t i) {
    return {{eyes[0][eye], eyes[1][eye], D == 3 ? eyes[2][eye] : 0},
            {to[0][i], to[1][i], D == 3 ? to[2][i] : 0}};
}

struct Extent {
    double low, high;
};

SIGHTLANE_INLINE Extent between(double a, double b) { return {lesser(a, b), greater(a, b)}; }
SIGHTLANE_INLINE bool holds(Extent in, double a) { return a >= in.low && a <= in.high; }
SIGHTLANE_INLINE double nearest_in(Extent in, double a) { return lesser(in.high, greater(in.low, a)); }

/// Component `c` of the ray's place where its component `axis` is `place`.
///
/// Products of floats are exact in doubles, so the line's offset is rounded once however far away the ends
/// are. Swapping the ends negates both halves of the quotient exactly, so the result is symmetric.
SIGHTLANE_INLINE double place_along(const GroundFrame& frame, const WorldRay& ray, int axis, double place,
                                    int c) {
    const double u0 = ray.from[axis], u1 = ray.to[axis];
    const double v0 = ray.from[c], v1 = ray.to[c];
    const double u = axis < 2 ? frame.origin[axis] + place * frame.cell_size : place;
    return place_of(frame, c, ((v0 * u1 - u0 * v1) + u * (v1 - v0)) / (u1 - u0));
}

/// Writes the places of the ray's ends, with any that is outside the box pulled along the ray to its surface.
/// False if the ray misses the box, or holds a NaN.
///
/// A place that overflows a float is truly beyond 2^23 cells, since cells are at most `max_cell_size`.
template <int D>
bool clip_ray(const GroundFrame& frame, const WorldRay& ray, const Extent* box, double (&ends)[2][3]) {
    for (int c = 0; c < D; ++c) {
        ends[0][c] = place_of(frame, c, ray.from[c]);
        ends[1][c] = place_of(frame, c, ray.to[c]);
    }
    const auto in_box = [&] {
        bool both = true;
        for (int c = 0; c < D; ++c)
            both = both && holds(box[c], ends[0][c]) && holds(box[c], ends[1][c]);
        return both;
    };
    if (in_box())
        return true;
    for (int axis = 0; axis < D; ++axis) {
        Extent extent[3] = {};
        for (int c = 0; c < D; ++c)
            extent[c] = between(ends[0][c], ends[1][c]);
        if (!(extent[axis].high >= box[axis].low && extent[axis].low <= box[axis].high))
            return false;
        for (double* end : ends) {
            if (holds(box[axis], end[axis]))
                continue;
            end[axis] = nearest_in(box[axis], end[axis]);
            // Held between the ends, so that rounding cannot undo the cut along an earlier axis.
            for (int c = 0; c < D; ++c)
                if (c != axis)
                    end[c] = nearest_in(extent[c], place_along(frame, ray, axis, end[axis], c));
        }
    }
    return in_box();
}

} // namespace
} // namespace sightlane::kernels
