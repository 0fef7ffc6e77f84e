// One update's inputs, with the dimension as a number, so that the bookkeeping is compiled once.
#pragma once

#include "kernels/tables/perception.hpp"
#include "src/checks.hpp"

#include <sightlane/tasks.hpp>

namespace sightlane::perception {

/// Up to three arrays, or one value for each.
template <class T>
struct Input {
    const T* arrays[3] = {};
    int width = 0;
    bool single = true;

    Input() = default;

    template <int N>
    Input(const Components<T, N>& components) noexcept : width(N), single(components.single) {
        for (int c = 0; c < N; ++c)
            arrays[c] = components.arrays[c];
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

struct World {
    int dimension;
    const kernels::PerceptionKernels* kernels;
    kernels::ProbeTest screen_probes;
    Executor executor;

    std::uint32_t observer_count;
    Input<float> eye, forward, cone, vertical_fov_degrees, up;
    Input<std::uint32_t> self, sees_layers;
    bool same_index;

    std::uint32_t target_count;
    Input<float> position, radius;
    Input<std::uint32_t> layers;

    bool eyes_are_targets; ///< The very same arrays.
    std::uint32_t nearest; ///< 0 for all, and at most the number of targets.
    bool shaped;           ///< There are radii or a vertical limit.
};

} // namespace sightlane::perception
