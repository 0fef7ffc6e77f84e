// Triples, for the instruction sets that define `blend_lanes` and `permute_lanes`. Three is coprime to the
// lane count, so across three adjacent vectors each component falls in each lane once: two blends collect it,
// and one permutation sorts it.
#pragma once

#include "kernels/isa/shared/avx_moves.hpp"

namespace sightlane::kernels {
namespace {

/// The lanes in which adjacent vector `part` holds component `c`.
template <std::size_t part, std::size_t c>
constexpr std::uint32_t lanes_holding = (0x49249U << (c + 2 * part * lane_count) % 3) &
                                        ((1U << lane_count) - 1);

template <std::size_t c>
constexpr LaneOrder blended_to_sorted = lane_order([](std::size_t k) { return (3 * k + c) % lane_count; });

/// 3 * 11 is 1 modulo 8 and 16.
template <std::size_t c>
constexpr LaneOrder sorted_to_blended = lane_order([](std::size_t k) { return 11 * (k - c) % lane_count; });

template <std::size_t c>
SIGHTLANE_INLINE Float component_of_triples(Vec<3> parts) {
    const Float two = blend_lanes<lanes_holding<1, c>>(parts[0], parts[1]);
    return permute_lanes(blend_lanes<lanes_holding<2, c>>(two, parts[2]), blended_to_sorted<c>);
}

template <std::size_t part>
SIGHTLANE_INLINE Float part_of_triples(Vec<3> blended) {
    return blend_lanes<lanes_holding<part, 2>>(blend_lanes<lanes_holding<part, 1>>(blended[0], blended[1]),
                                               blended[2]);
}

SIGHTLANE_INLINE Vec<3> load_triples(const char* from) {
    const Vec<3> parts{load_bytes(from), load_bytes(from + sizeof(Float)),
                       load_bytes(from + 2 * sizeof(Float))};
    return {component_of_triples<0>(parts), component_of_triples<1>(parts), component_of_triples<2>(parts)};
}

SIGHTLANE_INLINE void store_triples(char* to, Vec<3> v) {
    const Vec<3> blended{permute_lanes(v[0], sorted_to_blended<0>), permute_lanes(v[1], sorted_to_blended<1>),
                         permute_lanes(v[2], sorted_to_blended<2>)};
    store_bytes(to, part_of_triples<0>(blended));
    store_bytes(to + sizeof(Float), part_of_triples<1>(blended));
    store_bytes(to + 2 * sizeof(Float), part_of_triples<2>(blended));
}

} // namespace
} // namespace sightlane::kernels
