// What the instruction sets without mask registers share.
#pragma once

#include "kernels/isa/shared/wide_lanes.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Bool from_bits(std::uint32_t bits) {
    static constexpr std::uint32_t lane_bits[] = {1, 2, 4, 8, 16, 32, 64, 128};
    return equal(Int(bits) & load(lane_bits), load(lane_bits));
}

/// For each mask, its set lanes in rising order, and how many there are.
struct PackingTable {
    std::uint8_t lanes[1U << lane_count][lane_count];
    std::uint8_t counts[1U << lane_count];
};

constexpr PackingTable packing_table = [] {
    PackingTable table{};
    for (unsigned bits = 0; bits < 1U << lane_count; ++bits)
        for (std::uint8_t lane = 0; lane < lane_count; ++lane)
            if ((bits >> lane & 1) != 0)
                table.lanes[bits][table.counts[bits]++] = lane;
    return table;
}();

} // namespace
} // namespace sightlane::kernels
