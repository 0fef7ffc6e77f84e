// Hands one of a scene's inputs to a kernel.
#pragma once

#include "kernels/search/column.hpp"
#include "src/core/input.hpp"

namespace sightlane::search {

template <class T>
kernels::Column<T> column_of(const Input<T>& input) noexcept {
    return {input.arrays, input.single ? 0 : ~std::size_t{0}};
}

} // namespace sightlane::search
