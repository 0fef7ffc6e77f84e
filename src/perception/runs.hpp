// From an observer's box of cells to runs of adjacent sorted targets, and from runs to probes.
#pragma once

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

constexpr std::uint32_t probes_for(std::uint32_t targets) noexcept {
    return (targets + kernels::probe_width - 1) / kernels::probe_width;
}

/// Runs up to this long are queued without a branch.
constexpr std::uint32_t short_run = 4 * kernels::probe_width;

/// By length: the lanes in use in each of a short run's probes.
struct RunLanes {
    alignas(16) std::uint32_t lanes[short_run + 1][4];
};

inline constexpr RunLanes run_lanes = [] {
    RunLanes table{};
    for (std::uint32_t length = 0; length <= short_run; ++length)
        for (std::uint32_t lane = 0; lane < length; ++lane)
            table.lanes[length][lane / kernels::probe_width] |= 1U << lane % kernels::probe_width;
    return table;
}();

/// Writes four probes at `at`, and returns the place after those that a run of this length needs.
SIGHTLANE_INLINE std::size_t queue_short_run(kernels::Probes& probes, std::size_t at, std::uint32_t observer,
                                             std::uint32_t first, std::uint32_t length) noexcept {
    assert(length <= short_run && at + 4 <= kernels::Probes::room);
    std::uint32_t slots[4], lanes[4];
    for (std::uint32_t i = 0; i < 4; ++i) {
        slots[i] = first + i * kernels::probe_width;
        lanes[i] = run_lanes.lanes[length][i] | observer << kernels::Probes::observer_shift;
    }
    std::memcpy(probes.slots + at, slots, sizeof slots);
    std::memcpy(probes.lanes + at, lanes, sizeof lanes);
    return at + probes_for(length);
}

} // namespace sightlane::perception
