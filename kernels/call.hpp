// What crosses from src/ to a back end: checked raw pointers and counts.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

/// One element-wise call. Only the members that the kernel uses are set.
struct Call {
    std::size_t count;          ///< At least 1.
    unsigned singles;           ///< Bit i: input i points at one value, not at arrays.
    const std::uint64_t* where; ///< Null for every element.
    std::uint64_t* mask;        ///< The result of a test, or `arrived`, which may be null.
    float* outputs[4];
    const float* inputs[8][4]; ///< By argument, then by component.
};

using Kernel = void (*)(const Call& call);

} // namespace sightlane::kernels
