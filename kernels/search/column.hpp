// An input as the kernels that pick observers by index read it. It has no lanes, so src/ uses it too.
#pragma once

#include <cstddef>

namespace sightlane::kernels {

/// An input with up to three components. `step` is all ones for arrays and 0 for one value, so element i is
/// at `i & step`.
template <class T>
struct Column {
    const T* const* arrays;
    std::size_t step;
};

} // namespace sightlane::kernels
