// The kernels that move between agents' inputs and pairs.
#pragma once

#include "kernels/isa/tables.hpp"

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

/// A record holds one agent's floats, in a whole number of these.
inline constexpr std::size_t record_unit = 4;

struct PairBlockKernels {
    /// Writes element i of `record_unit` arrays to `records + places[i] * stride`. Null places are 0, 1, 2...
    void (*pack)(const float* const* arrays, std::size_t count, const std::uint32_t* places, float* records,
                 std::size_t stride);
    /// Writes the `record_unit` floats at `records + indices[i] * stride` to element i of as many columns,
    /// which lie `column_stride` apart. It reads `indices` and writes in whole vectors.
    void (*gather)(const float* records, std::size_t stride, const std::uint32_t* indices, std::size_t count,
                   float* columns, std::size_t column_stride);
};

SIGHTLANE_DECLARE_TABLES(PairBlockKernels, pair_block_tables, exact);

} // namespace sightlane::kernels
