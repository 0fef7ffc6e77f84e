// The part of the lane layer that turns rows of indices into lanes. An instruction set that has a quicker way
// to one of these defines a plain function in its own squares.hpp, which wins over the template.
#pragma once

#include "kernels/math/moves.hpp"

#if SIGHTLANE_ISA_FITS && __has_include(<squares.hpp>)
#include <squares.hpp>
#endif

namespace sightlane::kernels {
namespace {

/// The first `count` lanes, from none to more than all, and no byte beyond them. The others load as zero.
template <class = void>
SIGHTLANE_INLINE Int load_up_to(const std::uint32_t* from, std::uint32_t count) {
    if (count >= lane_count)
        return load(from);
    return as_bits(load_apart<1>([&](std::size_t k) {
        static constexpr std::uint32_t zero = 0;
        return reinterpret_cast<const char*>(k < count ? from + k : &zero);
    })[0]);
}

template <class = void>
SIGHTLANE_INLINE void store_up_to(std::uint32_t* to, Int a, std::uint32_t count) {
    if (count >= lane_count)
        return store(to, a);
    std::uint32_t lanes[lane_count];
    store(lanes, a);
    SIGHTLANE_UNROLL(16)
    for (std::size_t k = 0; k + 1 < lane_count; ++k)
        if (k < count)
            to[k] = lanes[k];
}

/// Lane k of vector i changes places with lane i of vector k. Each round of zips moves one bit of the index.
template <class Lanes>
SIGHTLANE_INLINE void transpose(Lanes (&square)[lane_count]) {
    if constexpr (lane_count > 1) {
        SIGHTLANE_UNROLL(4)
        for (std::size_t round = 1; round < lane_count; round *= 2) {
            Lanes zipped[lane_count];
            SIGHTLANE_UNROLL(8)
            for (std::size_t i = 0; i < lane_count / 2; ++i) {
                Vec<2> both = zip(as_float(square[i]), as_float(square[i + lane_count / 2]));
                zipped[2 * i] = as_bits(both[0]);
                zipped[2 * i + 1] = as_bits(both[1]);
            }
            SIGHTLANE_UNROLL(16)
            for (std::size_t i = 0; i < lane_count; ++i)
                square[i] = zipped[i];
        }
    }
}

} // namespace
} // namespace sightlane::kernels
