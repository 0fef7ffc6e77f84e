// The floating-point mode that linking with -ffast-math sets.
#pragma once

#include <cstdint>

namespace support {

/// While one lives, the calling thread treats subnormal inputs and results as zero.
class FlushToZero {
public:
    /// False on a CPU that has no such mode.
    static bool available();

    FlushToZero();
    FlushToZero(const FlushToZero&) = delete;
    FlushToZero& operator=(const FlushToZero&) = delete;
    ~FlushToZero();

private:
    std::uint64_t before_;
};

} // namespace support
