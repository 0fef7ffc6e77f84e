// From runs of adjacent sorted targets to probes. It has no lanes of its own, so src/ uses it too.
#pragma once

#include "kernels/search/search_table.hpp"

#include <cassert>
#include <cstring>

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE constexpr std::uint32_t probes_for(std::uint32_t targets) {
    return (targets + probe_width - 1) / probe_width;
}

/// Runs up to this long are queued without a branch.
constexpr std::uint32_t short_run = 4 * probe_width;

/// By length: the lanes in use in each of a short run's probes.
struct RunLanes {
    alignas(16) std::uint32_t lanes[short_run + 1][4];
};

constexpr RunLanes run_lanes = [] {
    RunLanes table{};
    for (std::uint32_t length = 0; length <= short_run; ++length)
        for (std::uint32_t lane = 0; lane < length; ++lane)
            table.lanes[length][lane / probe_width] |= 1U << lane % probe_width;
    return table;
}();

/// Writes four probes at `at`, and returns the place after those that a run of this length needs.
SIGHTLANE_INLINE std::size_t queue_short_run(Probes& probes, std::size_t at, std::uint32_t observer,
                                             std::uint32_t first, std::uint32_t length) {
    assert(length <= short_run && at + 4 <= Probes::room);
    std::uint32_t slots[4], lanes[4];
    for (std::uint32_t i = 0; i < 4; ++i) {
        slots[i] = first + i * probe_width;
        lanes[i] = run_lanes.lanes[length][i] | observer << Probes::observer_shift;
    }
    std::memcpy(probes.slots + at, slots, sizeof slots);
    std::memcpy(probes.lanes + at, lanes, sizeof lanes);
    return at + probes_for(length);
}

} // namespace
} // namespace sightlane::kernels
