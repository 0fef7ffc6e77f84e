// From an observer's box of cells to runs of adjacent sorted targets.
#pragma once

#include "kernels/perception/queue.hpp"
#include "src/perception/index.hpp"

#include <algorithm>

namespace sightlane::perception {

/// Calls `visit(first, count)` for runs that hold each target in the box once.
template <class Visit>
SIGHTLANE_INLINE void for_each_run(const kernels::Grid& grid, const kernels::Boxes& boxes,
                                   const std::uint32_t* all_starts, std::size_t observer,
                                   Visit visit) noexcept {
    const std::uint32_t* const starts = all_starts + grid.first_key;
    const std::uint32_t size = grid.cell_count;
    const std::uint32_t row_stride = grid.axes[grid.order[1]].stride;
    const std::uint32_t plane_stride = grid.axes[grid.order[2]].stride;
    std::uint64_t width = boxes.cells[grid.order[0]][observer];
    std::uint32_t rows = boxes.cells[grid.order[1]][observer];
    std::uint32_t planes = boxes.cells[grid.order[2]][observer];
    if (width == 0)
        return;

    // Rows or planes that would overlap in the table become one run.
    const std::uint64_t plane_span = width + std::uint64_t{rows - 1} * row_stride;
    const std::uint64_t span = plane_span + std::uint64_t{planes - 1} * plane_stride;
    if (span >= size)
        return visit(starts[0], starts[size] - starts[0]);
    if (plane_span >= plane_stride && planes > 1) {
        width = span;
        rows = planes = 1;
    } else if (width >= row_stride) {
        width = plane_span;
        rows = 1;
    }

    for (std::uint32_t plane = 0; plane < planes; ++plane)
        for (std::uint32_t row = 0, key = boxes.corner[observer] + plane * plane_stride; row < rows;
             ++row, key += row_stride) {
            const std::uint32_t first = key & (size - 1);
            std::uint32_t end = first + static_cast<std::uint32_t>(width);
            if (end > size) [[unlikely]] {
                visit(starts[0], starts[end - size] - starts[0]);
                end = size;
            }
            visit(starts[first], starts[end] - starts[first]);
        }
}

using kernels::probes_for;

} // namespace sightlane::perception
