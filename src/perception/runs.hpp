// From an observer's box of cells to runs of adjacent sorted targets, and from runs to probes.
#pragma once

#include "src/perception/index.hpp"

#include <algorithm>

namespace sightlane::perception {

class Runs {
public:
    Runs(const Index& index, const kernels::ObserverBlock& block) noexcept
        : along_(index.grid(), block, 0), rows_(index.grid(), block, 1), planes_(index.grid(), block, 2),
          starts_(index.starts()), oversized_first_(starts_[index.grid().cell_count]),
          oversized_count_(starts_[index.grid().cell_count + 1] - oversized_first_) {}

    [[nodiscard]] bool any_oversized() const noexcept { return oversized_count_ != 0; }

    /// Calls `visit(first, count)` for each row of cells in the box, and for the oversized targets. It stops
    /// and returns false as soon as `visit` does.
    template <class Visit>
    SIGHTLANE_INLINE bool for_each(std::size_t observer, Visit visit) const noexcept {
        const std::uint32_t first = along_.first[observer];
        const std::uint32_t end = first + along_.count[observer];
        const std::uint32_t unwrapped_end = std::min(end, along_.mask + 1);
        const std::uint32_t first_row = rows_.first[observer];
        const std::uint32_t rows = rows_.count[observer];
        const std::uint32_t planes = planes_.count[observer];
        for (std::uint32_t p = 0; p < planes; ++p) {
            const std::uint32_t* const plane = starts_ + planes_.key_of(planes_.first[observer] + p);
            for (std::uint32_t r = 0; r < rows; ++r) {
                const std::uint32_t* const row = plane + rows_.key_of(first_row + r);
                if (!visit(row[first], row[unwrapped_end] - row[first]))
                    return false;
            }
            if (end != unwrapped_end) [[unlikely]]
                for (std::uint32_t r = 0; r < rows; ++r) {
                    const std::uint32_t* const row = plane + rows_.key_of(first_row + r);
                    if (!visit(row[0], row[end - unwrapped_end] - row[0]))
                        return false;
                }
        }
        if (oversized_count_ != 0 && planes != 0) [[unlikely]]
            return visit(oversized_first_, oversized_count_);
        return true;
    }

private:
    struct Axis {
        const std::uint32_t* first; ///< By observer.
        const std::uint32_t* count;
        std::uint32_t mask;
        std::uint32_t stride;

        Axis(const kernels::Grid& grid, const kernels::ObserverBlock& block, int role) noexcept
            : first(block.first_cell[grid.order[role]]), count(block.cells[grid.order[role]]),
              mask(grid.axes[grid.order[role]].mask), stride(1U << grid.axes[grid.order[role]].shift) {}

        [[nodiscard]] std::uint32_t key_of(std::uint32_t cell) const noexcept {
            return (cell & mask) * stride;
        }
    };

    Axis along_, rows_, planes_;
    const std::uint32_t* starts_;
    std::uint32_t oversized_first_, oversized_count_;
};

/// Runs up to this long are queued without a branch.
constexpr std::uint32_t short_run = 4 * kernels::probe_width;

/// By length: the lanes in use in each of a short run's probes.
struct RunLanes {
    std::uint16_t lanes[short_run + 1][4];
};

inline constexpr RunLanes run_lanes = [] {
    RunLanes table{};
    for (std::uint32_t length = 0; length <= short_run; ++length)
        for (std::uint32_t lane = 0; lane < length; ++lane)
            table.lanes[length][lane / 16] |= static_cast<std::uint16_t>(1U << lane % 16);
    return table;
}();

/// Writes four probes at `at`, and returns the place after those that a run of this length needs.
SIGHTLANE_INLINE std::size_t queue_short_run(kernels::Probes& probes, std::size_t at, std::uint32_t observer,
                                             std::uint32_t first, std::uint32_t length) noexcept {
    const std::uint32_t slots[4] = {first, first + 16, first + 32, first + 48};
    const std::uint32_t observers = observer * 0x01010101U;
    std::memcpy(probes.slots + at, slots, sizeof slots);
    std::memcpy(probes.lanes + at, run_lanes.lanes[length], sizeof run_lanes.lanes[0]);
    std::memcpy(probes.observers + at, &observers, sizeof observers);
    return at + (length + 15) / 16;
}

} // namespace sightlane::perception
