// Copies between arrays and structs.
#pragma once

#include "kernels/loops/copy_loop.hpp"

namespace sightlane::kernels {
namespace {

template <int D>
SIGHTLANE_LOOP void load_strided(const Call& call, const char* first, std::size_t stride_bytes) {
    const Outputs<D> out(call);
    const auto element = [&](std::size_t i) {
        out.put_one(i, [&](int c) { return read_unaligned<float>(first + i * stride_bytes + 4 * c); });
    };
    const auto adjacent = [&](std::size_t i) { out.put(i, load_adjacent<D>(first + i * 4 * D)); };
    const auto apart = [&](std::size_t i) {
        const char* from = first + i * stride_bytes;
        out.put(i, load_apart<D>([&](std::size_t k) { return from + k * stride_bytes; }));
    };
    if (stride_bytes == 4 * D && call.count >= lane_count)
        vector_loop(call.count, adjacent);
    else
        copy_loop(call.count, apart, element);
}

template <int D>
SIGHTLANE_LOOP void store_strided(const Call& call, char* first, std::size_t stride_bytes) {
    alignas(Float) float block[4][lane_count];
    const Feed<Vec<D>, 0, any_mix> source(call, block);
    const auto element = [&](std::size_t i) {
        const FirstInput<D> values(call);
        for (int c = 0; c < D; ++c)
            write_unaligned(first + i * stride_bytes + 4 * c, values.at(i, c));
    };
    const auto adjacent = [&](std::size_t i) { store_adjacent(first + i * 4 * D, source.at(i)); };
    const auto apart = [&](std::size_t i) {
        char* to = first + i * stride_bytes;
        store_apart([&](std::size_t k) { return to + k * stride_bytes; }, source.at(i));
    };
    if (stride_bytes == 4 * D && call.count >= lane_count)
        vector_loop(call.count, adjacent);
    else
        copy_loop(call.count, apart, element);
}

/// Adjacent doubles are narrowed as they lie, against an origin that repeats as they do, and transposed as
/// floats: half the shuffles.
template <int D>
SIGHTLANE_LOOP void load_relative(const Call& call, const char* first, std::size_t stride_bytes,
                                  const double* origin) {
    const Outputs<D> out(call);
    const bool packed = stride_bytes == 8 * D && call.count >= lane_count;
    alignas(64) double origins[3][lane_count];
    for (std::size_t k = 0; k < D * lane_count; ++k)
        origins[k / lane_count][k % lane_count] = origin[packed ? k % D : k / lane_count];

    const auto element = [&](std::size_t i) {
        out.put_one(i, [&](int c) {
            return static_cast<float>(read_unaligned<double>(first + i * stride_bytes + 8 * c) - origin[c]);
        });
    };
    const auto adjacent = [&](std::size_t i) {
        alignas(Float) char floats[sizeof(Vec<D>)];
        SIGHTLANE_UNROLL(4)
        for (std::size_t part = 0; part < D; ++part)
            store_bytes(floats + part * sizeof(Float),
                        load_adjacent_less(first + (i * D + part * lane_count) * 8, origins[part]));
        out.put(i, load_adjacent<D>(floats));
    };
    const auto apart = [&](std::size_t i) {
        const char* from = first + i * stride_bytes;
        out.put(i, each<D>([&](int c) {
                    return load_apart_less([&](std::size_t k) { return from + k * stride_bytes + 8 * c; },
                                           origins[c]);
                }));
    };
    if (packed)
        vector_loop(call.count, adjacent);
    else
        copy_loop(call.count, apart, element);
}

} // namespace
} // namespace sightlane::kernels
