// For the instruction sets of four lanes that can shuffle bytes by a vector of indices.
#pragma once

#include "kernels/isa/shared/unmasked_lanes.hpp"

namespace sightlane::kernels {
namespace {

/// `packing_table` as the byte shuffles that a table look-up takes.
struct PackingShuffles {
    std::uint8_t bytes[16][16];
};

constexpr PackingShuffles packing_shuffles = [] {
    PackingShuffles shuffles{};
    for (int bits = 0; bits < 16; ++bits)
        for (int byte = 0; byte < 16; ++byte)
            shuffles.bytes[bits][byte] =
                static_cast<std::uint8_t>(packing_table.lanes[bits][byte / 4] * 4 + byte % 4);
    return shuffles;
}();

} // namespace
} // namespace sightlane::kernels
