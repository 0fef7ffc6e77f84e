// The part of the lane layer that looks things up in grids. An instruction set that has a quicker way to one
// of these has a lookups.hpp in its folder, whose plain function wins over the template.
#pragma once

#include "kernels/math/moves.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<lookups.hpp>)
#include <lookups.hpp>
#endif

namespace sightlane::kernels {
namespace {

/// Lane k has the N elements from `table[indices[k] * stride]` on. They are four bytes each, and keep their
/// bits.
template <int N>
SIGHTLANE_INLINE Vec<N> look_up(const void* table, const std::uint32_t* indices, std::size_t stride = 1) {
    return load_apart<N>(
        [&](std::size_t k) { return static_cast<const char*>(table) + 4 * stride * indices[k]; });
}

template <class = void>
SIGHTLANE_INLINE Vec<2> look_up_two(const void* table, const std::uint32_t* indices) {
    return look_up<2>(table, indices);
}

template <class = void>
SIGHTLANE_INLINE Vec<4> look_up_four(const void* table, const std::uint32_t* indices,
                                     std::size_t stride = 1) {
    return look_up<4>(table, indices, stride);
}

/// `truncate` for any negative number, with -2^31 for those below it.
template <class = void>
SIGHTLANE_INLINE Int truncate_negative(Float a) {
    return truncate(max(a, -0x1p31F));
}

/// The low 32 bits of the product.
SIGHTLANE_INLINE Int times(Int a, Int b) { return a.raw * b.raw; }

/// `a` in the lanes of `which`, and 0 in the others.
template <class = void>
SIGHTLANE_INLINE Int only_in(Bool which, Int a) {
    return select(which, a, Int(0U));
}

} // namespace
} // namespace sightlane::kernels
