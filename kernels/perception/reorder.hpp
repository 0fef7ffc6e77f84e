// Puts vectors in another order. From one array for each component that would miss the cache once for each, so
// they are first interleaved.
#pragma once

#include "kernels/loops/copy_loop.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_LOOP void interleave(const float* const* arrays, std::size_t first, std::size_t count, float* records) {
    const float* from[3] = {arrays[0] + first, arrays[1] + first, arrays[D - 1] + first};
    float* const to = records + D * first;
    copy_loop(
        count, [&](std::size_t i) { store_adjacent(reinterpret_cast<char*>(to + D * i), each<D>([&](int c) { return load(from[c] + i); })); },
        [&](std::size_t i) {
            for (std::size_t c = 0; c < D; ++c)
                to[D * i + c] = from[c][i];
        });
}

template <int D>
SIGHTLANE_LOOP void gather_records(const float* records, const std::uint32_t* order, std::size_t count, float* const* arrays) {
    float* to[3] = {arrays[0], arrays[1], arrays[D - 1]};
    const auto record = [&](std::size_t i) { return records + std::size_t{D} * order[i]; };
    copy_loop(
        count,
        [&](std::size_t i) {
            Vec<D> v = load_apart<D>([&](std::size_t k) { return reinterpret_cast<const char*>(record(i + k)); });
            SIGHTLANE_UNROLL(3)
            for (int c = 0; c < D; ++c)
                store(to[c] + i, v[c]);
        },
        [&](std::size_t i) {
            for (int c = 0; c < D; ++c)
                to[c][i] = record(i)[c];
        });
}

} // namespace
} // namespace sightlane::kernels
