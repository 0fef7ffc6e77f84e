// Splits a stretch of the tree's targets in two.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/words.hpp"
#include "kernels/perception/tree_table.hpp"

namespace sightlane::kernels {
namespace {

/// The first side is packed in place, never ahead of what has been read. The second waits in `spare`.
template <class GoesFirst>
SIGHTLANE_INLINE std::uint32_t partition_column(std::uint32_t* column, std::uint32_t count,
                                                GoesFirst goes_first, std::uint32_t* spare) {
    const auto beyond = read_unaligned<Int>(column + count);
    std::size_t first = 0;
    std::size_t second = 0;
    const auto deal = [&](std::size_t i, std::uint32_t present) {
        const auto values = read_unaligned<Int>(column + i);
        const std::uint32_t bits = to_bits(goes_first(i));
        first += store_packed(column + first, values, bits & present);
        second += store_packed(spare + second, values, ~bits & present);
    };
    std::size_t i = 0;
    for (; i + lane_count <= count; i += lane_count)
        deal(i, all_lanes);
    if (i != count)
        deal(i, (1U << (count - i)) - 1);
    for (i = 0; i < second; i += lane_count)
        store(column + first + i, load(spare + i));
    write_unaligned(column + count, beyond);
    return static_cast<std::uint32_t>(first);
}

SIGHTLANE_LOOP std::uint32_t partition(void* const* columns, std::size_t column_count, std::uint32_t count,
                                       Split split, std::uint32_t* spare) {
    const auto key = [&](std::size_t i) {
        return read_unaligned<Int>(static_cast<const std::uint32_t*>(split.key) + i);
    };
    std::uint32_t first = 0;
    for (std::size_t c = 0; c < column_count; ++c) {
        auto* const column = static_cast<std::uint32_t*>(columns[c]);
        if (split.bits != 0)
            first = partition_column(
                column, count, [&](std::size_t i) { return unequal(key(i) & split.bits, 0U); }, spare);
        else
            first = partition_column(
                column, count, [&](std::size_t i) { return as_float(key(i)) <= split.limit; }, spare);
    }
    return first;
}

} // namespace
} // namespace sightlane::kernels
