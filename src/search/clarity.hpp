// How clearly pairs that the search has found are seen through smoke.
#pragma once

#include "src/search/rim_rule.hpp"

#include <cassert>

namespace sightlane::search {

/// Writes the clarity of the ray that shows each of up to 64 pairs, which keeps the stack small. A pair whose
/// bit in `wanted` is clear casts no ray, and gets 0. `rim_rule` is null if the search does not need it.
template <std::size_t most_pairs>
void measure_clarity(const scene::Scene& scene, std::span<const std::uint32_t> observer,
                     const std::uint32_t* target, std::uint64_t wanted, RimRule<most_pairs>* rim_rule,
                     float* clarity) noexcept {
    const std::size_t count = observer.size();
    assert(count <= 64 && count <= most_pairs);
    float eye[3][64], to[3][64];
    for (int c = 0; c < scene.dimension; ++c)
        for (std::size_t i = 0; i < count; ++i) {
            eye[c][i] = scene.eye.at(c, observer[i]);
            to[c][i] = scene.position.at(c, target[i]);
        }
    const walls::NamedFans rays{
        {count, count, {eye[0], eye[1], eye[2]}, walls::lone_ends(), {to[0], to[1], to[2]}, &wanted},
        observer.data(),
        target};
    RayBudget no_limit;
    if (rim_rule != nullptr)
        rim_rule->block(scene, rays, no_limit, clarity);
    else
        scene.occluders.block(rays, nullptr, clarity);
}

} // namespace sightlane::search
