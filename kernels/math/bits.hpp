// One vector's worth of a mask.
#pragma once

#include "kernels/math/lanes.hpp"

#include <type_traits>

namespace sightlane::kernels {
namespace {

constexpr std::uint32_t all_lanes = (1U << lane_count) - 1;

/// For `n` up to 30. It is made as a float, since not every instruction set can shift each lane by a count of
/// its own.
SIGHTLANE_INLINE Int power_of_two(Int n) { return truncate(as_float((n + 127U) << 23)); }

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

/// Writes 16 bits at a multiple of 16, and may clear the rest of their word.
SIGHTLANE_INLINE void write_sixteen(std::uint64_t* words, std::size_t i, std::uint32_t bits) {
    if constexpr (lane_count > 1) {
        const auto piece = static_cast<std::uint16_t>(bits);
        std::memcpy(reinterpret_cast<char*>(words) + i / 8, &piece, sizeof piece);
    } else {
        words[i / 64] = (i % 64 != 0 ? words[i / 64] : 0) | std::uint64_t{bits} << i % 64;
    }
}

/// Writes `test(i)` for each vector from `first`, a multiple of 64, to `end`. It may clear the rest of a
/// word.
template <class Test>
SIGHTLANE_INLINE void write_vectors(std::uint64_t* words, std::size_t first, std::size_t end, Test test) {
    if constexpr (lane_count >= 8) {
        auto* piece = reinterpret_cast<char*>(words + first / 64);
        for (std::size_t i = first; i < end; i += lane_count, piece += sizeof(MaskPiece)) {
            const auto bits = static_cast<MaskPiece>(to_bits(test(i)));
            std::memcpy(piece, &bits, sizeof bits);
        }
    } else {
        for (std::size_t start = first; start < end; start += 64) {
            const std::size_t count = end - start < 64 ? end - start : 64;
            std::uint64_t bits = 0;
            for (std::size_t i = start; i < start + count; i += lane_count)
                bits = bits >> lane_count | std::uint64_t{to_bits(test(i))} << (64 - lane_count);
            words[start / 64] = bits >> (64 - count);
        }
    }
}

SIGHTLANE_INLINE void clear_past(std::uint64_t* words, std::size_t count) {
    if (count % 64 != 0)
        words[count / 64] &= (std::uint64_t{1} << count % 64) - 1;
}

} // namespace
} // namespace sightlane::kernels
