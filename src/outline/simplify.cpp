// The Douglas-Peucker method: an edge that does not fit is split at the sample farthest from it. The chain
// itself holds the edges that are still to do, so there is no stack.
#include "src/outline/simplify.hpp"

namespace sightlane::outline {
namespace {

constexpr double widest_edge_radians = 3.14;

/// The sample at which to split an edge, or `last` if the edge fits.
std::uint32_t split_of(std::span<const Sample> samples, std::uint32_t first, std::uint32_t last,
                       double tolerance) noexcept {
    const Chord chord(samples[first], samples[last]);
    const bool too_wide = samples[last].radians - samples[first].radians > widest_edge_radians;
    std::uint32_t split = too_wide ? (first + last + 1) / 2 : last;
    double farthest = tolerance * tolerance;
    for (std::uint32_t i = first + 1; i < last; ++i)
        if (const double squared = chord.squared_distance(samples[i]); squared > farthest) {
            farthest = squared;
            split = i;
        }
    return split;
}

} // namespace

void simplify(std::span<Sample> samples, double tolerance) noexcept {
    const auto last = static_cast<std::uint32_t>(samples.size() - 1);
    samples[0].next = last;
    for (std::uint32_t from = 0; from != last;) {
        const std::uint32_t to = samples[from].next, split = split_of(samples, from, to, tolerance);
        if (split == to) {
            from = to;
        } else {
            samples[split].next = to;
            samples[from].next = split;
        }
    }
    // A wall that is parallel to an edge may have been split anywhere along it.
    for (std::uint32_t from = 0; samples[from].next != last;) {
        const std::uint32_t corner = samples[from].next, to = samples[corner].next;
        if (split_of(samples, from, to, tolerance) == to)
            samples[from].next = to;
        else
            from = corner;
    }
}

} // namespace sightlane::outline
