// The selection part of a back end's table.
#pragma once

#include "kernels/call.hpp"

namespace sightlane::kernels {

/// Makes any logic of two masks from `a & b`.
struct Negations {
    bool a, b, result;
};

/// `Call::count` is the number of indices, all of which are in range.
using IndexedKernel = void (*)(const Call& call, const std::uint32_t* indices);

/// The arrays are by dimension less 1. A mask's `size` is in bits, and at least 1.
struct SelectionKernels {
    Kernel less, less_equal, equal, not_equal;
    Kernel select[3]; ///< The mask is `Call::where`.
    IndexedKernel gather[3], scatter[3];
    bool (*any_index_above)(const std::uint32_t* indices, std::size_t count, std::uint32_t last);
    void (*combine)(const std::uint64_t* a, const std::uint64_t* b, Negations negate, std::uint64_t* out,
                    std::size_t size);
    std::size_t (*count)(const std::uint64_t* words, std::size_t size);
    bool (*holds)(const std::uint64_t* words, std::size_t size, bool bit);
    /// `count` is the number of set bits.
    void (*list)(const std::uint64_t* words, std::size_t size, std::uint32_t* out, std::size_t count);
};

} // namespace sightlane::kernels
