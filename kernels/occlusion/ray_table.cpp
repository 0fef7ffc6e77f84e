#include "kernels/occlusion/ray_table.hpp"

#include "kernels/loops/feed.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

/// Calls `body(i, load_at)` for each vector, where `load_at(array)` loads it, and the tail with zeros after
/// it.
template <class Body>
SIGHTLANE_INLINE void for_each_vector(std::size_t count, Body body) {
    const std::size_t whole = whole_vectors(count);
    for (std::size_t i = 0; i < whole; i += lane_count)
        body(i, [&](const float* array) { return load(array + i); });
    if (whole != count)
        body(whole, [&](const float* array) { return load_first(array + whole, count - whole); });
}

template <int D>
SIGHTLANE_LOOP void classify(const RayArrays& shared, std::uint64_t* testable) {
    const RayArrays rays = shared;
    for_each_vector(rays.count, [&](std::size_t i, auto load_at) {
        Vec<D> from = each<D>([&](int c) { return load_at(rays.from[c]); });
        Vec<D> to = each<D>([&](int c) { return load_at(rays.to[c]); });
        const Bool finite = is_finite(from) & is_finite(to);
        const Bool apart = fold<D>(unequal(from[0], to[0]),
                                   [&](Bool some, int c) { return some | unequal(from[c], to[c]); });
        write_lanes(rays.clear, i, finite);
        write_lanes(testable, i, finite & apart);
    });
    clear_past(rays.clear, rays.count);
    clear_past(testable, rays.count);
}

SIGHTLANE_LOOP std::size_t pack(const void* from, const std::uint64_t* bits, std::size_t count, void* to) {
    std::size_t kept = 0;
    for_each_vector(count, [&](std::size_t i, auto load_at) {
        const auto lanes = static_cast<std::uint32_t>(bits[i / 64] >> i % 64) & all_lanes;
        kept += store_packed(static_cast<std::uint32_t*>(to) + kept,
                             as_bits(load_at(static_cast<const float*>(from))), lanes);
    });
    return kept;
}

SIGHTLANE_LOOP void renumber(const std::uint64_t* bits, std::uint32_t* places, std::size_t count) {
    std::size_t word = 0;
    std::size_t before = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (places[i] == 0)
            continue;
        const std::size_t last = places[i] - 1;
        for (; word < last / 64; ++word)
            before += count_word_bits(bits[word]);
        places[i] = static_cast<std::uint32_t>(before + count_word_bits(bits[word] << (63 - last % 64)));
    }
}

} // namespace

SIGHTLANE_DEFINE_TABLE(RayKernels, ray_tables){
    .classify = {classify<2>, classify<3>}, .pack = pack, .renumber = renumber};

} // namespace sightlane::kernels
