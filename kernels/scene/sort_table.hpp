// What src/ knows of the sort inside rows. It is a table apart from the sums because every search links it.
#pragma once

#include "kernels/isa/tables.hpp"

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

/// One observer's stretch of the pairs. Its target indices differ from each other, and are below 2^30.
struct PairRow {
    std::uint32_t first, count;
};

struct RowSortKernels {
    /// Touches no target outside these rows, so tasks may share a list.
    void (*sort_rows)(const PairRow* rows, std::size_t count, std::uint32_t* targets);
};

SIGHTLANE_DECLARE_TABLES(RowSortKernels, row_sort_tables, exact);

} // namespace sightlane::kernels
