// What AVX2 and AVX-512 share.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

// A broadcast from memory is a plain load and a blend runs on any port, where inserts would queue for one.
// The gather instructions are slower than this on AMD, and on Intel with the Downfall microcode.
template <class At>
SIGHTLANE_INLINE __m256 load_eight_singles(At at, std::size_t first) {
    const auto one = [&](std::size_t k) { return _mm256_set1_ps(read_unaligned<float>(at(first + k))); };
    const auto two = [&](std::size_t k) { return _mm256_blend_ps(one(k), one(k + 1), 0xaa); };
    const auto four = [&](std::size_t k) { return _mm256_blend_ps(two(k), two(k + 2), 0xcc); };
    return _mm256_blend_ps(four(0), four(4), 0xf0);
}

template <class At>
SIGHTLANE_INLINE __m256 load_four_pairs(At at, std::size_t first) {
    const auto one = [&](std::size_t k) { return _mm256_set1_pd(read_unaligned<double>(at(first + k))); };
    const auto two = [&](std::size_t k) { return _mm256_blend_pd(one(k), one(k + 1), 0xa); };
    return _mm256_castpd_ps(_mm256_blend_pd(two(0), two(2), 0xc));
}

/// Lane k of the result is lane `lanes[k]` of the source.
struct LaneOrder {
    std::uint32_t lanes[lane_count];
};

template <class F>
constexpr LaneOrder lane_order(F source_of) {
    LaneOrder order{};
    for (std::uint32_t k = 0; k < lane_count; ++k)
        order.lanes[k] = static_cast<std::uint32_t>(source_of(k));
    return order;
}

SIGHTLANE_INLINE __m128i bits_in_nibbles() {
    return _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
}

} // namespace
} // namespace sightlane::kernels
