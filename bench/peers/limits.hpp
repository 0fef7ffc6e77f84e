// Loops that show what the hardware allows.
#pragma once

#include <cstddef>

namespace bench {

inline constexpr std::size_t most_reads = 16;
inline constexpr std::size_t most_writes = 4;

/// Reads and writes `count` floats of each array, with as little work as keeps the loads alive.
using MoveBytes = void (*)(const float* const* inputs, float* const* outputs, std::size_t count);
MoveBytes bytes_loop(std::size_t reads, std::size_t writes);

} // namespace bench
