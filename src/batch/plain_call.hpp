// One quick test that most calls pass, since at 32 elements the full checks cost more than the work. It
// accepts only what `CheckedCall` accepts, and names no error: what it turns down goes there.
#pragma once

#include "kernels/loops/call.hpp"
#include "src/core/checks.hpp"

namespace sightlane {

SIGHTLANE_INLINE std::uintptr_t address_of(const void* pointer) noexcept {
    return reinterpret_cast<std::uintptr_t>(pointer);
}

/// Neither a count nor a gap between outputs is larger, so the sum of four arrays and their gaps cannot wrap.
constexpr std::uintptr_t plain_limit = ~std::uintptr_t{0} >> 6;

/// The addresses at which an input array can start and miss every byte from the first output's start to the
/// last one's end. They are one stretch, which runs from that end round the top of memory.
class ClearStarts {
public:
    SIGHTLANE_INLINE ClearStarts(std::uintptr_t first, std::uintptr_t end, std::size_t count) noexcept
        : end_(end), room_(first - end - count * sizeof(float)) {}

    [[nodiscard]] SIGHTLANE_INLINE bool holds(const float* array) const noexcept {
        return address_of(array) - end_ <= room_;
    }

private:
    std::uintptr_t end_, room_;
};

/// Each array of the input is clear of the outputs, or is the output of the same component.
template <int output_count, class Input>
SIGHTLANE_INLINE bool bind_plain_input(kernels::Call& call, unsigned index, const Input& in,
                                       ClearStarts clear) noexcept {
    int c = 0;
    if (in.is_single()) {
        SIGHTLANE_UNROLL(4)
        for (const float* component : components_of(in).arrays)
            call.inputs[index][c++] = component;
        return is_valid(in);
    }
    if (SIGHTLANE_RARELY(in.view().size() != call.count))
        return false;
    SIGHTLANE_UNROLL(4)
    for (const float* array : components_of(in).arrays) {
        call.inputs[index][c] = array;
        if (SIGHTLANE_RARELY(array == nullptr))
            return false;
        if (SIGHTLANE_RARELY(!clear.holds(array)) &&
            !SIGHTLANE_RARELY(c < output_count && array == call.outputs[c])) [[unlikely]]
            return false;
        ++c;
    }
    return true;
}

/// `first` to `end` spans all that the call writes.
template <int output_count, class... Inputs>
SIGHTLANE_INLINE bool bind_plain_inputs(kernels::Call& call, std::size_t count, std::uintptr_t first,
                                        std::uintptr_t end, const Inputs&... inputs) noexcept {
    if (SIGHTLANE_RARELY(count - 1 > plain_limit))
        return false;
    call.count = count;
    call.where = nullptr;
    // Apart from the branches below, where GCC would hold each value that it could take in a register.
    unsigned bit = 0;
    call.singles = 0;
    ((call.singles += static_cast<unsigned>(inputs.is_single()) << bit++), ...);
    const ClearStarts clear(first, end, count);
    unsigned index = 0;
    return (bind_plain_input<output_count>(call, index++, inputs, clear) && ...);
}

/// Fills `call` and returns true if the outputs rise through memory and every input is plainly good.
template <int N, class... Inputs>
SIGHTLANE_INLINE bool bind_plain_call(kernels::Call& call, const VecSpan<N>& out,
                                      const Inputs&... inputs) noexcept {
    const std::uintptr_t first = address_of(out.arrays()[0]);
    std::uintptr_t end = first;
    SIGHTLANE_UNROLL(4)
    for (int c = 0; c < N; ++c) {
        float* const array = out.arrays()[c];
        call.outputs[c] = array;
        if (SIGHTLANE_RARELY(array == nullptr) || SIGHTLANE_RARELY(address_of(array) - end > plain_limit))
            return false;
        end = address_of(array) + out.size() * sizeof(float);
    }
    call.mask = nullptr;
    return bind_plain_inputs<N>(call, out.size(), first, end, inputs...);
}

template <class... Inputs>
SIGHTLANE_INLINE bool bind_plain_call(kernels::Call& call, std::span<float> out,
                                      const Inputs&... inputs) noexcept {
    call.outputs[0] = out.data();
    call.mask = nullptr;
    const std::uintptr_t first = address_of(out.data());
    return first != 0 && bind_plain_inputs<1>(call, out.size(), first, first + out.size_bytes(), inputs...);
}

template <class... Inputs>
SIGHTLANE_INLINE bool bind_plain_call(kernels::Call& call, MaskSpan out, const Inputs&... inputs) noexcept {
    call.mask = out.words();
    const std::uintptr_t first = address_of(out.words());
    return first != 0 && bind_plain_inputs<0>(call, out.size(), first, first + bytes_of(out).size, inputs...);
}

} // namespace sightlane
