// A 64-bit hash of results, in integer arithmetic alone so that no compiler flag can change it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>

namespace support {

/// A float's bits, with every NaN made the same one: which NaN comes out is not promised.
inline std::uint32_t canonical_bits(const float& value) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return (bits & 0x7fffffffU) > 0x7f800000U ? 0x7fc00000U : bits;
}

class Hash {
public:
    void add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15U;
        state_ ^= state_ >> 29;
    }

    void add_floats(std::span<const float> values) {
        add(values.size());
        for (const float& value : values)
            add(canonical_bits(value));
    }

    void add_indices(std::span<const std::uint32_t> indices) {
        add(indices.size());
        for (const std::uint32_t index : indices)
            add(index);
    }

    void add_words(std::span<const std::uint64_t> words) {
        add(words.size());
        for (const std::uint64_t word : words)
            add(word);
    }

    [[nodiscard]] std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0xcbf29ce484222325U;
};

} // namespace support
