// Splits a stretch of the tree's targets in two.
#pragma once

#include "kernels/loops/feed.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/search/target_tree_table.hpp"

namespace sightlane::kernels {
namespace {

/// The first side is packed in place, never ahead of what has been read. The second waits in the spare
/// columns.
template <std::size_t N>
SIGHTLANE_LOOP std::uint32_t partition(void* const* shared_columns, std::uint32_t* const* shared_spare,
                                       std::uint32_t count, Split split) {
    std::uint32_t *columns[N], *spare[N];
    Int beyond[N];
    for_each_column<N>([&](std::size_t c) {
        columns[c] = static_cast<std::uint32_t*>(shared_columns[c]);
        spare[c] = shared_spare[c];
        beyond[c] = load(columns[c] + count);
    });
    std::size_t first = 0;
    std::size_t second = 0;
    for (std::size_t i = 0; i < count; i += lane_count) {
        const std::uint32_t present = all_lanes >> (lane_count - lanes_left(i, count));
        const Int key = load(static_cast<const std::uint32_t*>(split.key) + i);
        const std::uint32_t bits =
            to_bits(split.bits != 0 ? unequal(key & split.bits, 0U) : as_float(key) <= split.limit);
        std::size_t firsts = 0;
        std::size_t seconds = 0;
        Int values[N];
        for_each_column<N>([&](std::size_t c) { values[c] = load(columns[c] + i); });
        for_each_column<N>(
            [&](std::size_t c) { firsts = store_packed(columns[c] + first, values[c], bits & present); });
        for_each_column<N>(
            [&](std::size_t c) { seconds = store_packed(spare[c] + second, values[c], ~bits & present); });
        first += firsts;
        second += seconds;
    }
    for (std::size_t i = 0; i < second; i += lane_count)
        for_each_column<N>([&](std::size_t c) { store(columns[c] + first + i, load(spare[c] + i)); });
    for_each_column<N>([&](std::size_t c) { store(columns[c] + count, beyond[c]); });
    return static_cast<std::uint32_t>(first);
}

} // namespace
} // namespace sightlane::kernels
