// The loop of the kernels that only move elements, and whose output never overlaps an input.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/math/moves.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `vector(i)` over `count >= lane_count` elements. The last call steps back to end at the last
/// element.
template <class Vector>
SIGHTLANE_INLINE void vector_loop(std::size_t count, Vector vector) {
    const std::size_t last = count - lane_count;
    for (std::size_t i = 0; i < count; i += lane_count)
        vector(lane_count == 1 || i < last ? i : last);
}

/// The same for any count: with less than one vector, it calls `element(i)` for each.
template <class Vector, class Element>
SIGHTLANE_INLINE void copy_loop(std::size_t count, Vector vector, Element element) {
    if (count >= lane_count)
        return vector_loop(count, vector);
    SIGHTLANE_UNROLL(1)
    for (std::size_t i = 0; i < count; ++i)
        element(i);
}

/// A loop's own copy of a call's outputs, since a store could alias the call.
template <int D>
struct Outputs {
    SIGHTLANE_INLINE explicit Outputs(const Call& call)
        : arrays{call.outputs[0], call.outputs[1], call.outputs[2], call.outputs[3]} {}

    SIGHTLANE_INLINE void put(std::size_t i, Vec<D> v) const {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < D; ++c)
            store(arrays[c] + i, v[c]);
    }

    /// Element `i` from `component(c)`.
    template <class F>
    SIGHTLANE_INLINE void put_one(std::size_t i, F component) const {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < D; ++c)
            arrays[c][i] = component(c);
    }

    float* arrays[4];
};

/// The same for its first input. A single value is read at a step of zero.
template <int D>
struct FirstInput {
    SIGHTLANE_INLINE explicit FirstInput(const Call& call) : moving(call.singles != 0 ? 0 : ~std::size_t{0}) {
        SIGHTLANE_UNROLL(4)
        for (int c = 0; c < D; ++c)
            arrays[c] = call.inputs[0][c];
    }

    /// A reference, since 32-bit x86 would change a signalling NaN that is returned.
    SIGHTLANE_INLINE const float& at(std::size_t i, int c) const { return arrays[c][i & moving]; }

    const float* arrays[4] = {};
    std::size_t moving;
};

} // namespace
} // namespace sightlane::kernels
