// What a line of the kernel tables is made of.
#pragma once

#include "kernel_data.hpp"

// The call, with `d` for the row's KernelData.
#define CALL(...) [](auto& d) { return __VA_ARGS__; }

namespace bench {

enum class Output { vectors, floats, mask, other };

/// What a kernel moves per element, for the loop that only moves the same bytes.
struct Traffic {
    std::size_t floats_read;
    std::size_t floats_written;
    Output output = Output::other; ///< Where its answer is, if a peer is to be checked against it.
    std::size_t elements_per_float = 1;
};

template <int D>
struct Kernel {
    const char* name;
    Traffic traffic;
    sl::Status (*call)(KernelData<D>&);
};

// Each takes the number of float arrays that the kernel reads.
constexpr Traffic to_floats(std::size_t reads) { return {reads, 1, Output::floats}; }
constexpr Traffic to_mask(std::size_t reads) { return {reads, 0, Output::mask}; }
constexpr Traffic to_vec2(std::size_t reads) { return {reads, 2, Output::vectors}; }
constexpr Traffic to_vec3(std::size_t reads) { return {reads, 3, Output::vectors}; }
constexpr Traffic on_masks(std::size_t reads, std::size_t writes) {
    return {reads, writes, Output::other, 32};
}

} // namespace bench
