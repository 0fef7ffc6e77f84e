// A tracker as bytes. docs/saved-format.md is the format's definition, and what it describes never changes: a
// new layout gets a new version, and `load` goes on reading the old ones.
#pragma once

#include "src/tracking/state.hpp"

namespace sightlane::tracking {

namespace format {
constexpr std::uint32_t magic = 0x4b544c53U; ///< "SLTK"
constexpr std::uint32_t version = 2;
constexpr std::size_t header_size = 20, checksum_size = 4;
constexpr std::size_t least_memory_size = 41; ///< In 2D.
constexpr std::uint8_t asked = 1, clear = 2, seen = 4, alert = 8, blocked = 16;

/// The CRC-32 of zlib and PNG.
std::uint32_t checksum(std::span<const std::byte> bytes) noexcept;
} // namespace format

std::size_t saved_size(const State& state, int dimension) noexcept;
Status save(const State& state, int dimension, std::span<std::byte> bytes) noexcept;

/// Fills a new state, which is of no use after a failure.
Status load(std::span<const std::byte> bytes, int dimension, State& state) noexcept;

} // namespace sightlane::tracking
