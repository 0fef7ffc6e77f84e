// Single values at any alignment, and the bits of one mask word.
#pragma once

#include "kernels/math/vec.hpp"

#if !defined(__GNUC__) && !defined(__clang__)
#include <intrin.h>
#endif

namespace sightlane::kernels {
namespace {

template <class T>
SIGHTLANE_INLINE T read_unaligned(const void* from) {
    T value;
    std::memcpy(&value, from, sizeof value);
    return value;
}

template <class T>
SIGHTLANE_INLINE void write_unaligned(void* to, T value) {
    std::memcpy(to, &value, sizeof value);
}

/// Where the CPU lacks the instruction, the builtin would be a call into the compiler's library.
SIGHTLANE_INLINE std::size_t count_word_bits(std::uint64_t word) {
#if defined(__POPCNT__) && defined(__GNUC__)
    return static_cast<std::size_t>(__builtin_popcountll(word));
#else
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return static_cast<std::size_t>(((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0fU) * 0x0101010101010101U >> 56);
#endif
}

/// `word` is not zero.
SIGHTLANE_INLINE std::uint32_t lowest_word_bit(std::uint64_t word) {
#if defined(__GNUC__) || defined(__clang__)
    return static_cast<std::uint32_t>(__builtin_ctzll(word));
#elif defined(_WIN64)
    unsigned long bit = 0;
    _BitScanForward64(&bit, word);
    return bit;
#else
    return static_cast<std::uint32_t>(count_word_bits(~word & (word - 1)));
#endif
}

} // namespace
} // namespace sightlane::kernels
