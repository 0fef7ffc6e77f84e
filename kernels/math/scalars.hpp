// The minimum and the maximum of two plain numbers, for code that may not call `std::min`: the linker could
// take that from a file built for another instruction set, or with -ffast-math. It needs no lane layer.
#pragma once

#include "kernels/isa/compiler.hpp"

#include <type_traits>

namespace sightlane::kernels {
namespace {

/// Gives `b` on a tie, and if either is NaN. `b` converts to the type of `a`.
template <class T>
SIGHTLANE_INLINE constexpr T lesser(T a, std::type_identity_t<T> b) noexcept {
    return a < b ? a : b;
}

/// Gives `b` on a tie, and if either is NaN. `b` converts to the type of `a`.
template <class T>
SIGHTLANE_INLINE constexpr T greater(T a, std::type_identity_t<T> b) noexcept {
    return a > b ? a : b;
}

} // namespace
} // namespace sightlane::kernels
