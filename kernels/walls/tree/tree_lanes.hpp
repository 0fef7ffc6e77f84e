// Puts the eight children of a node, or walls of a leaf, into vectors of any width. A narrow back end takes
// several vectors for one visit. AVX-512 takes two visits at once: with one and a mask, each load would cross
// a cache line, and it would be slower than AVX2.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/vec.hpp"
#include "kernels/walls/tree/tree_table.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<eights.hpp>)
#include <eights.hpp>
#else
namespace sightlane::kernels {
namespace {

/// These touch no more than eight floats.
SIGHTLANE_INLINE Float load_eight(const float* from) { return load(from); }
SIGHTLANE_INLINE void store_eight(float* to, Float a) { store(to, a); }

/// Lanes from `8 * k` on get the floats from `at(k)` on, and in the second all get the float `at(k)`.
SIGHTLANE_INLINE Float load_eights(auto at) { return load(at(0)); }
SIGHTLANE_INLINE Float fill_eights(auto at) { return at(0); }

} // namespace
} // namespace sightlane::kernels
#endif

namespace sightlane::kernels {
namespace {

/// The index of a node or a leaf, above a byte that names the walker who visits it: a ray or a packet.
using Visit = std::uint32_t;
static_assert(max_rays == 256 && tree_width == 8);

constexpr std::size_t visits_at_once = lane_count > tree_width ? lane_count / tree_width : 1;

/// What one vector holds of `visits_at_once` visits.
struct VisitLanes {
    Visit visits[visits_at_once];
    std::size_t first_lane;

    /// `row(index)` points at eight floats of a node or a leaf.
    SIGHTLANE_INLINE Float of_tree(auto row) const {
        return load_eights([&](std::size_t k) { return row(std::size_t{visits[k] >> 8}) + first_lane; });
    }

    SIGHTLANE_INLINE Float of_walker(auto value) const {
        return fill_eights([&](std::size_t k) { return value(std::size_t{visits[k] & 0xff}); });
    }

    /// Over all the vectors, these add up to a byte for each visit.
    SIGHTLANE_INLINE std::uint32_t bits(Bool lanes) const { return to_bits(lanes) << first_lane; }
};

SIGHTLANE_INLINE void for_vectors(const Visit* visits, auto use) {
    VisitLanes lanes;
    for_each_column<visits_at_once>([&](std::size_t k) { lanes.visits[k] = visits[k]; });
    SIGHTLANE_UNROLL(8)
    for (std::size_t lane = 0; lane < tree_width; lane += lane_count) {
        lanes.first_lane = lane;
        use(lanes);
    }
}

template <int D>
SIGHTLANE_INLINE Float largest_magnitude(Vec<D> v) {
    return fold<D>(abs(v[0]), [&](Float most, int axis) { return max(abs(v[axis]), most); });
}

} // namespace
} // namespace sightlane::kernels
