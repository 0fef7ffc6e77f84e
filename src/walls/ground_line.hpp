// A cast's ray on a grid.
#pragma once

#include "kernels/walls/cast/hits.hpp"
#include "kernels/walls/ground_clip.hpp"

#include <sightlane/ground_grid.hpp>

namespace sightlane::walls {

/// The part of a ray that lies in a box, as places on the grid. A share of it runs from 0 to 1.
struct GroundLine {
    double ends[2][3];
    double first = 0, last = 1; ///< The fractions of the whole ray at its ends. A cut start has one above 0.

    [[nodiscard]] double along(int c) const noexcept { return ends[1][c] - ends[0][c]; }
    [[nodiscard]] double at(double share, int c) const noexcept { return ends[0][c] + share * along(c); }
    [[nodiscard]] double fraction_at(double share) const noexcept { return first + share * (last - first); }
};

namespace {

/// False if the ray misses the box.
template <int D>
bool clip_line(const kernels::GroundFrame& frame, const kernels::WorldRay& ray, const kernels::Extent* box,
               GroundLine& line) noexcept {
    if (!kernels::clip_ray<D>(frame, ray, box, line.ends))
        return false;
    // An end that was cut off lies on a side of the box, and the ray is not level with that side.
    for (int c = 0; c < D; ++c) {
        const double from = kernels::place_of(frame, c, double{ray.from[c]});
        const double to = kernels::place_of(frame, c, double{ray.to[c]});
        const auto fraction_at = [&](double place) {
            return (kernels::nearest_in(box[c], place) - from) / (to - from);
        };
        if (from != to && !kernels::holds(box[c], kernels::place_of(frame, c, ray.from[c])))
            line.first = kernels::greater(kernels::greater(fraction_at(from), 0x1p-1000), line.first);
        if (from != to && !kernels::holds(box[c], kernels::place_of(frame, c, ray.to[c])))
            line.last = kernels::lesser(fraction_at(to), line.last);
    }
    return true;
}

/// The normal is along the grid's x, its y, and up.
inline kernels::Hit hit_on(const GroundLine& line, double share, std::uint32_t element,
                           const float (&normal)[3], bool y_is_up) noexcept {
    return {kernels::hit_fraction(line.fraction_at(share)),
            element,
            {normal[0], normal[y_is_up ? 2 : 1], normal[y_is_up ? 1 : 2]}};
}

/// For a number that fits an int.
inline int floor_of(double place) noexcept {
    const int whole = static_cast<int>(place);
    return whole - (place < whole ? 1 : 0);
}

} // namespace
} // namespace sightlane::walls
