// Arrays of any bit patterns, signalling NaNs included, for the calls that promise exact copies. The
// dimension is a run-time value, so that one test serves every overload.
#pragma once

#include "guarded.hpp"
#include "random.hpp"

#include <sightlane/inputs.hpp>

#include <cstring>
#include <vector>

namespace support {

struct BitArrays {
    int dimension = 0;
    std::size_t size = 0;
    float* arrays[4] = {};
    bool single = false; ///< As an input, it is its first element alone.

    [[nodiscard]] std::uint32_t at(std::size_t i, int c) const {
        std::uint32_t bits = 0;
        std::memcpy(&bits, arrays[c] + (single ? 0 : i), sizeof bits);
        return bits;
    }

    /// Element by element.
    [[nodiscard]] std::vector<std::uint32_t> bits() const {
        std::vector<std::uint32_t> all;
        for (std::size_t i = 0; i < size; ++i)
            for (int c = 0; c < dimension; ++c)
                all.push_back(at(i, c));
        return all;
    }

    [[nodiscard]] BitArrays with_size(std::size_t count) const {
        BitArrays result = *this;
        result.size = count;
        return result;
    }

    [[nodiscard]] BitArrays with_array(int c, void* array) const {
        BitArrays result = *this;
        result.arrays[c] = static_cast<float*>(array);
        return result;
    }

    template <int N>
    [[nodiscard]] auto out() const {
        if constexpr (N == 1)
            return std::span<float>(arrays[0], size);
        else
            return sightlane::VecSpan<N>(arrays, size);
    }

    template <int N>
    [[nodiscard]] auto in() const {
        using In = std::conditional_t<N == 1, sightlane::FloatIn, sightlane::VecIn<N>>;
        return single ? In(out<N>()[0]) : In(out<N>());
    }
};

/// `call(n)`, where `n` is a constant equal to `dimension`, from 1 to `most`.
template <int most, class Call>
auto with_dimension(int dimension, Call call) {
    if constexpr (most > 1)
        if (dimension < most)
            return with_dimension<most - 1>(dimension, call);
    return call(std::integral_constant<int, most>());
}

/// Room for one `BitArrays` at a time, each array against its own guard. At the back edge, the alignment
/// changes with the size.
class GuardedArrays {
public:
    [[nodiscard]] BitArrays draw(Random& random, int dimension, std::size_t size, Edge edge = Edge::back,
                                 bool single = false) const {
        BitArrays result{dimension, single ? 1 : size, {}, single};
        for (int c = 0; c < dimension; ++c) {
            result.arrays[c] = pages_[c].place<float>(result.size, edge).data();
            for (std::size_t i = 0; i < result.size; ++i) {
                const auto bits =
                    random.one_in(4) ? random.awkward_bits() : static_cast<std::uint32_t>(random.next());
                std::memcpy(result.arrays[c] + i, &bits, sizeof bits);
            }
        }
        return result;
    }

private:
    GuardedPages pages_[4]; // At least 1,024 floats each.
};

} // namespace support
