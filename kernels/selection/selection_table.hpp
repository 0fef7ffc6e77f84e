// What src/ knows of the selection kernels.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

/// Makes any logic of two masks from `a & b`.
struct Negations {
    bool a, b, result;
};

/// `Call::count` is the number of indices, each in range or, where the kernel takes it, `no_index`.
using IndexedKernel = void (*)(const Call& call, const std::uint32_t* indices);

/// The mask is `Call::where`.
template <int N>
using SelectKernel = MaskedKernel<Floats<N>(Floats<N>, Floats<N>)>;

/// The arrays are by dimension less 1. A mask's `size` is in bits, and at least 1.
struct SelectionKernels {
    Kernel<Bit(Scalar, Scalar)> less, less_equal, equal, not_equal;
    SelectKernel<1> select1;
    SelectKernel<2> select2;
    SelectKernel<3> select3;
    IndexedKernel gather[3], scatter[3], scatter_add[3];
    IndexedKernel gather_or[3]; ///< The fallback is input 1.
    /// Whether any `index + shift` is above `last`. A shift of 1 wraps `no_index` round to 0.
    bool (*any_index_above)(const std::uint32_t* indices, std::size_t count, std::uint32_t shift,
                            std::uint32_t last);
    void (*combine)(const std::uint64_t* a, const std::uint64_t* b, Negations negate, std::uint64_t* out,
                    std::size_t size);
    std::size_t (*count)(const std::uint64_t* words, std::size_t size);
    bool (*holds)(const std::uint64_t* words, std::size_t size, bool bit);
    /// `count` is the number of set bits.
    void (*list)(const std::uint64_t* words, std::size_t size, std::uint32_t* out, std::size_t count);
};

SIGHTLANE_DECLARE_TABLES(SelectionKernels, selection_tables, exact);

} // namespace sightlane::kernels
