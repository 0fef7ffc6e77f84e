// The nearest of targets that are too close in distance for floats to rank.
#pragma once

#include "kernels/queries/folds.hpp"
#include "kernels/search/neighbours.hpp"

namespace sightlane::kernels {
namespace {

/// With the bits of the search's `ranked_hit`.
template <int D>
SIGHTLANE_INLINE Neighbour neighbour_of(const PairCall& call, std::uint32_t observer, std::uint32_t target) {
    double sum = 0;
    SIGHTLANE_UNROLL(3)
    for (int c = 0; c < D; ++c) {
        const double offset = double{call.position.arrays[c][call.position.single ? 0 : target]} -
                              call.eye.arrays[c][call.eye.single ? 0 : observer];
        sum += offset * offset;
    }
    return {sum, target};
}

/// Corrects an observer's result, which holds its least distance as a float.
template <int D>
SIGHTLANE_LOOP void rank_in_double(const PairCall& call, std::uint32_t observer) {
    Filter<D, true> filter(call, call.tests, OneIndex{observer});
    const PairRow row = call.rows[observer];
    const Float least = call.outputs[0][observer];
    Neighbour best = no_cutoff;
    float best_distance = infinity;
    for (std::uint32_t i = 0; i < row.count; i += vector_size) {
        std::uint32_t targets[lane_count];
        store(targets, load_up_to(call.targets + row.first + i, row.count - i));
        const Bool live = less_signed(lane_indices(), row.count - i);
        const Float distance = NearestFold<D>::term(filter.pairs(targets, live)).value[0];
        float distances[lane_count];
        store(distances, distance);
        for (std::uint64_t bits = to_bits(is_close_behind(distance, least)); bits != 0; bits &= bits - 1) {
            const std::uint32_t k = lowest_word_bit(bits);
            if (const Neighbour other = neighbour_of<D>(call, observer, targets[k]); nearer(other, best)) {
                best = other;
                best_distance = distances[k];
            }
        }
    }
    call.indices[observer] = best.index;
    call.outputs[0][observer] = best_distance;
}

} // namespace
} // namespace sightlane::kernels
