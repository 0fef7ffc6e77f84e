// Lays a grid's cells out in a table that may be far smaller than the world: a spatial hash that keeps
// neighbours along a row adjacent.
//
// Rows follow each other in the table, and what passes its end goes on from its start. A world that fits has
// a place for each cell. A larger one winds round the table like thread on a spool, with a stride that keeps
// the windings of any line apart. Whatever its shape, each place then holds about the average number of
// strangers, which cost a test each and never a pair.
#pragma once

#include "kernels/search/search_table.hpp"

namespace sightlane::search {

/// One axis, in cells.
struct AxisExtent {
    double occupied; ///< Without its empty stretches.
    double whole;
    double cell_size; ///< In the world's units.
};

/// Sets the strides and the cell count, which is at most `budget`, a power of two. `axes` are the divided
/// ones, in the grid's order.
void wrap_cells(const AxisExtent* axes, int count, std::uint32_t budget, kernels::Grid& grid) noexcept;

} // namespace sightlane::search
