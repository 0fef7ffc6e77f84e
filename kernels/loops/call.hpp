// What crosses from src/ to a back end: checked raw pointers and counts.
#pragma once

#include <cstddef>
#include <cstdint>

namespace sightlane::kernels {

/// The most arguments that a formula takes, and the most floats in one of them or in its result. `Formula`
/// checks both as it compiles.
constexpr std::size_t max_inputs = 8;
constexpr std::size_t max_components = 4;

/// One element-wise call. Only the members that the kernel uses are set.
struct Call {
    std::size_t count;          ///< At least 1.
    unsigned singles;           ///< Bit i: input i points at one value, not at arrays.
    const std::uint64_t* where; ///< Null for every element.
    std::uint64_t* mask;        ///< The result of a test, or `arrived`, which may be null.
    float* outputs[max_components];
    const float* inputs[max_inputs][max_components]; ///< By argument, then by component.
};

using Loop = void (*)(const Call& call);

/// What one element of an argument or a result is, in a kernel's signature.
template <int N>
struct Floats {};
struct Bit {};
using Scalar = Floats<1>;
using PackedCone = Floats<3>;

/// A table's entry. Its signature is checked against the formula where the table is filled, and against the
/// arguments where it is called.
template <class Signature>
struct Kernel {
    Loop loop;
};

/// One that obeys `Call::where`.
template <class Signature>
struct MaskedKernel {
    Loop loop;
};

} // namespace sightlane::kernels
