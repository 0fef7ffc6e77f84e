#include "kernels/walls/cast/fan_table.hpp"

#include "kernels/loops/feed.hpp"
#include "kernels/math/bits.hpp"
#include "kernels/math/words.hpp"
#include "kernels/walls/cast/spread.hpp"

#include <cassert>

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

/// Clears the bits of the lanes in which `fails(load_at)`.
template <class Fails>
SIGHTLANE_INLINE void clear_failing(std::size_t count, std::uint64_t* bits, Fails fails) {
    for_each_vector(count, [&](std::size_t i, auto load_at) {
        if (const std::uint32_t lanes = to_bits(fails(load_at)); SIGHTLANE_RARELY(lanes != 0))
            bits[i / 64] &= ~(std::uint64_t{lanes} << i % 64);
    });
}

template <int D>
SIGHTLANE_LOOP void keep_finite(const float* const* points, std::size_t count, std::uint64_t* bits) {
    clear_failing(count, bits, [&](auto load_at) {
        return !is_finite(each<D>([&](int c) { return load_at(points[c]); }));
    });
}

template <int D>
SIGHTLANE_LOOP void keep_with_length(const Fans& rays, std::uint64_t* bits) {
    assert(rays.count == rays.ray_count);
    clear_failing(rays.count, bits, [&](auto load_at) {
        const auto alike = [&](int c) { return equal(load_at(rays.eye[c]), load_at(rays.to[c])); };
        return fold<D>(alike(0), [&](Bool all, int c) { return all & alike(c); });
    });
}

SIGHTLANE_LOOP void spread_elements(const Fans& fans, const void* by_fan, void* by_ray) {
    spread_eyes<1>(fans, {static_cast<const float*>(by_fan)}, static_cast<float(*)[spread_room]>(by_ray));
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

SIGHTLANE_DEFINE_TABLE(FanKernels, fan_tables){
    .keep_finite = {keep_finite<2>, keep_finite<3>},
    .keep_with_length = {keep_with_length<2>, keep_with_length<3>},
    .spread = spread_elements,
    .pack = pack,
    .renumber = renumber,
};

} // namespace sightlane::kernels
