// Reads an input for some observers that are listed by index, one in each lane.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/search/column.hpp"

namespace sightlane::kernels {
namespace {

/// The elements of one vector of listed observers.
template <int N>
SIGHTLANE_INLINE Vec<N> gathered(Column<float> column, const std::uint32_t* observers, bool is_array) {
    if (is_array)
        return each<N>([&](int c) { return look_up<1>(column.arrays[c], observers)[0]; });
    return each<N>([&](int c) { return *column.arrays[c]; });
}

SIGHTLANE_INLINE Int gathered(Column<std::uint32_t> column, const std::uint32_t* observers) {
    return column.step != 0 ? as_bits(look_up<1>(column.arrays[0], observers)[0]) : Int(*column.arrays[0]);
}

template <int N>
SIGHTLANE_INLINE Vec<N> gathered(Column<float> column, const std::uint32_t* observers) {
    return gathered<N>(column, observers, column.step != 0);
}

} // namespace
} // namespace sightlane::kernels
