// Whole masks, a vector of words at a time. Every `size` is in bits, and at least 1.
#pragma once

#include "kernels/math/bits.hpp"
#include "kernels/math/moves.hpp"
#include "kernels/selection/selection_table.hpp"

namespace sightlane::kernels {
namespace {

/// One lane is narrower than a word, so the scalar back end takes only the loops over words.
constexpr std::size_t vector_words = lane_count / 2;

SIGHTLANE_INLINE bool vector_fits(std::size_t word, std::size_t end) {
    return vector_words != 0 && end - word >= vector_words;
}
SIGHTLANE_INLINE Int load_words(const std::uint64_t* words) { return as_bits(load_bytes(words)); }
SIGHTLANE_INLINE std::uint64_t all_bits_if(bool set) { return set ? ~std::uint64_t{0} : 0; }

/// The bits of the last word, if the mask ends inside it, with each flipped by `flip`.
SIGHTLANE_INLINE std::uint64_t ragged_word(const std::uint64_t* words, std::size_t size,
                                           std::uint64_t flip = 0) {
    return size % 64 != 0 ? (words[size / 64] ^ flip) & ((std::uint64_t{1} << size % 64) - 1) : 0;
}

SIGHTLANE_LOOP void combine_masks(const std::uint64_t* a, const std::uint64_t* b, Negations negate,
                                  std::uint64_t* out, std::size_t size) {
    const std::uint64_t flip_a = all_bits_if(negate.a);
    const std::uint64_t flip_b = all_bits_if(negate.b);
    const std::uint64_t flip_out = all_bits_if(negate.result);
    const auto lanes = [](std::uint64_t flip) { return Int(static_cast<std::uint32_t>(flip)); };
    const std::size_t end = (size - 1) / 64 + 1;
    std::size_t word = 0;
    for (; vector_fits(word, end); word += vector_words) {
        const Int both = (load_words(a + word) ^ lanes(flip_a)) & (load_words(b + word) ^ lanes(flip_b));
        store_bytes(out + word, as_float(both ^ lanes(flip_out)));
    }
    for (; word < end; ++word)
        out[word] = ((a[word] ^ flip_a) & (b[word] ^ flip_b)) ^ flip_out;
    clear_past(out, size);
}

SIGHTLANE_LOOP std::size_t count_mask(const std::uint64_t* words, std::size_t size) {
    constexpr std::size_t words_per_sum = 1 << 16; // Far too few to overflow a lane.
    const std::size_t end = size / 64;
    std::size_t total = count_word_bits(ragged_word(words, size));
    std::size_t word = 0;
    while (vector_fits(word, end)) {
        const std::size_t stop = end - word < words_per_sum ? end : word + words_per_sum;
        Int sums = 0U;
        for (; vector_fits(word, stop); word += vector_words)
            sums = sums + count_lane_bits(load_words(words + word));
        std::uint32_t lanes[lane_count];
        store(lanes, sums);
        std::uint32_t sum = 0;
        for (const std::uint32_t lane : lanes)
            sum += lane;
        total += sum;
    }
    for (; word < end; ++word)
        total += count_word_bits(words[word]);
    return total;
}

SIGHTLANE_LOOP bool mask_holds(const std::uint64_t* words, std::size_t size, bool bit) {
    const std::uint64_t without = all_bits_if(!bit);
    const std::size_t end = size / 64;
    std::size_t word = 0;
    for (; vector_fits(word, end); word += vector_words)
        if (any(unequal(load_words(words + word), static_cast<std::uint32_t>(without))))
            return true;
    for (; word < end; ++word)
        if (words[word] != without)
            return true;
    return ragged_word(words, size, without) != 0;
}

/// A word goes bit by bit if it has fewer bits than vectors, or if a vector's spare lanes would pass the end.
SIGHTLANE_LOOP void list_mask(const std::uint64_t* words, std::size_t size, std::uint32_t* out,
                              std::size_t count) {
    const std::uint32_t* const end = out + count;
    for (std::size_t word = 0; out != end; ++word) {
        std::uint64_t bits = word < size / 64 ? words[word] : ragged_word(words, size);
        if (bits == 0)
            continue;
        const auto first = static_cast<std::uint32_t>(word * 64);
        const std::size_t set = count_word_bits(bits);
        if (lane_count > 1 && set * lane_count >= 64 &&
            set + lane_count <= static_cast<std::size_t>(end - out)) {
            Int indices = lane_indices() + first;
            SIGHTLANE_UNROLL(4)
            for (std::size_t lane = 0; lane < 64; lane += lane_count, bits >>= lane_count) {
                out += store_packed(out, indices, static_cast<std::uint32_t>(bits) & all_lanes);
                indices = indices + static_cast<std::uint32_t>(lane_count);
            }
        }
        for (; bits != 0; bits &= bits - 1)
            *out++ = first + lowest_word_bit(bits);
    }
}

} // namespace
} // namespace sightlane::kernels
