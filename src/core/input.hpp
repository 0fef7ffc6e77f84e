// An input whose dimension is a number, so that the code above the kernels is compiled once for both.
#pragma once

#include "kernels/loops/call.hpp"
#include "src/core/checks.hpp"

namespace sightlane {

/// Up to three arrays, or one value for each.
template <class T>
struct Input {
    const T* arrays[3] = {};
    int width = 0;
    bool single = true;

    Input() = default;

    template <int N>
    Input(const Components<T, N>& components) noexcept {
        *this = components;
    }

    /// Copying a whole `Input` that has just been written in parts would stall.
    template <int N>
    Input& operator=(const Components<T, N>& components) noexcept {
        for (int c = 0; c < 3; ++c)
            arrays[c] = c < N ? components.arrays[c] : nullptr;
        width = N;
        single = components.single;
        return *this;
    }

    [[nodiscard]] T at(int component, std::size_t i) const noexcept {
        return arrays[component][single ? 0 : i];
    }
};

/// Makes `input`, from element `first` on, argument `index` of a call.
inline void bind(kernels::Call& call, unsigned index, const Input<float>& input, std::size_t first) noexcept {
    call.singles |= (input.single ? 1U : 0U) << index;
    for (int c = 0; c < input.width; ++c)
        call.inputs[index][c] = input.arrays[c] + (input.single ? 0 : first);
}

} // namespace sightlane
