// One vector's worth of a mask.
#pragma once

#include "kernels/lanes.hpp"

#include <type_traits>

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t all_lanes = (1U << lane_count) - 1;

/// Where a vector fills whole bytes they are accessed directly. Those back ends are little-endian.
using MaskPiece = std::conditional_t<lane_count == 16, std::uint16_t, std::uint8_t>;

/// `i` is a multiple of the lane count, here and below.
SIGHTLANE_INLINE Bool read_lanes(const std::uint64_t* words, std::size_t i) {
    if constexpr (lane_count >= 8) {
        MaskPiece piece = 0;
        std::memcpy(&piece, reinterpret_cast<const char*>(words) + i / 8, sizeof piece);
        return from_bits(piece);
    }
    return from_bits(static_cast<std::uint32_t>(words[i / 64] >> i % 64));
}

SIGHTLANE_INLINE void write_lanes(std::uint64_t* words, std::size_t i, Bool lanes) {
    if constexpr (lane_count >= 8) {
        const auto piece = static_cast<MaskPiece>(to_bits(lanes));
        std::memcpy(reinterpret_cast<char*>(words) + i / 8, &piece, sizeof piece);
    } else {
        const std::uint64_t others = words[i / 64] & ~(std::uint64_t{all_lanes} << i % 64);
        words[i / 64] = others | std::uint64_t{to_bits(lanes)} << i % 64;
    }
}

/// Fills word `word` from `test(i)` for each of its vectors.
template <class Test>
SIGHTLANE_INLINE void write_word(std::uint64_t* words, std::size_t word, Test test) {
    if constexpr (lane_count >= 8) {
        SIGHTLANE_UNROLL(4)
        for (std::size_t lane = 0; lane < 64; lane += lane_count)
            write_lanes(words + word, lane, test(word * 64 + lane));
    } else {
        std::uint64_t bits = 0;
        for (std::size_t lane = 0; lane < 64; lane += lane_count)
            bits = bits >> lane_count | std::uint64_t{to_bits(test(word * 64 + lane))} << (64 - lane_count);
        words[word] = bits;
    }
}

SIGHTLANE_INLINE void clear_past(std::uint64_t* words, std::size_t count) {
    if (count % 64 != 0)
        words[count / 64] &= (std::uint64_t{1} << count % 64) - 1;
}

} // namespace
} // namespace sightlane::kernels
