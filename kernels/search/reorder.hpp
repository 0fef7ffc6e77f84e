// Puts agents in another order. With one array for each component, a big world would miss the cache once for
// each, so there they are first interleaved.
#pragma once

#include "kernels/loops/copy_loop.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/lookups.hpp"
#include "kernels/search/search_table.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_LOOP SlotRun pick_keys(const std::uint32_t* keys, std::size_t count, std::uint32_t first_key,
                                 std::uint32_t end_key, std::uint32_t* picked) {
    const auto below = [keys](std::size_t i, std::uint32_t key) {
        return to_bits(less_signed(load(keys + i), key));
    };
    std::size_t first = 0, end = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        first += count_word_bits(below(i, first_key));
        end += count_word_bits(below(i, end_key));
    }
    std::size_t at = first;
    for (std::uint32_t i = 0; at != end; i += lane_count) {
        std::uint32_t bits = below(i, end_key) ^ below(i, first_key);
        // A packed store may write a whole vector, and the slots past the end are another task's.
        if (end - at >= lane_count)
            at += store_packed(picked + at, lane_indices() + i, bits);
        else
            for (; bits != 0; bits &= bits - 1)
                picked[at++] = i + lowest_word_bit(bits);
    }
    return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(end)};
}

template <int D>
SIGHTLANE_LOOP void interleave(const float* const* arrays, std::size_t first, std::size_t count,
                               float* records) {
    const float* from[3] = {arrays[0] + first, arrays[1] + first, arrays[D - 1] + first};
    float* const to = records + D * first;
    copy_loop(
        count,
        [&](std::size_t i) {
            store_adjacent(reinterpret_cast<char*>(to + D * i),
                           each<D>([&](int c) { return load(from[c] + i); }));
        },
        [&](std::size_t i) {
            for (std::size_t c = 0; c < D; ++c)
                to[D * i + c] = from[c][i];
        });
}

template <int D>
SIGHTLANE_LOOP void gather_records(const float* records, const std::uint32_t* order, std::size_t count,
                                   float* const* arrays) {
    float* to[3] = {arrays[0], arrays[1], arrays[D - 1]};
    const auto record = [&](std::size_t i) { return records + std::size_t{D} * order[i]; };
    copy_loop(
        count,
        [&](std::size_t i) {
            Vec<D == 3 ? 4 : 2> v;
            if constexpr (D == 3)
                v = look_up_four(records, order + i, D);
            else
                v = look_up<2>(records, order + i, D);
            SIGHTLANE_UNROLL(3)
            for (int c = 0; c < D; ++c)
                store(to[c] + i, v[c]);
        },
        [&](std::size_t i) {
            for (int c = 0; c < D; ++c)
                to[c][i] = record(i)[c];
        });
}

template <int D>
SIGHTLANE_LOOP void gather_targets(const SortedTargets& shared, const std::uint32_t* slots, std::size_t count,
                                   float* const* position) {
    const SortedTargets targets = shared;
    float* to[3] = {position[0], position[1], position[D - 1]};
    copy_loop(
        count,
        [&](std::size_t i) {
            Vec<D> v = each<D>([&](int c) { return look_up<1>(targets.position[c], slots + i)[0]; });
            SIGHTLANE_UNROLL(3)
            for (int c = 0; c < D; ++c)
                store(to[c] + i, v[c]);
        },
        [&](std::size_t i) {
            for (int c = 0; c < D; ++c)
                to[c][i] = targets.position[c][slots[i]];
        });
}

} // namespace
} // namespace sightlane::kernels
