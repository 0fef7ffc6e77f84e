#include "src/search/rim_rule.hpp"

#include "src/core/backend.hpp"
#include "src/search/column_of.hpp"

#include <algorithm>
#include <bit>
#include <cassert>

namespace sightlane::search {
namespace {

/// A spoke goes on past its rim point by this share of the radius.
constexpr float spoke_overshoot = 0x1p-6F;

void flip_bit(std::uint64_t* words, std::size_t i) { words[i / 64] ^= std::uint64_t{1} << i % 64; }

std::size_t count_clear(const kernels::Fans& rays) {
    std::size_t count = 0;
    for (const std::uint64_t word : std::span(rays.clear, mask_words(rays.ray_count)))
        count += static_cast<std::size_t>(std::popcount(word));
    return count;
}

/// Leaves set the bits of the rays that end in the open and are clear, or none if there are too many.
void cast_to_open_ends(const walls::OccluderList& occluders, const walls::NamedFans& rays,
                       const walls::Bodies& bodies, RayBudget& budget, float* clarity = nullptr) {
    if (count_clear(rays) == 0)
        return;
    occluders.drop_buried(rays, bodies);
    if (const std::size_t count = count_clear(rays); count != 0 && budget.take(count))
        occluders.block(rays, &bodies, clarity);
    else
        std::fill_n(rays.clear, mask_words(rays.ray_count), std::uint64_t{0});
}

} // namespace

template <std::size_t most_pairs>
void RimRule<most_pairs>::block(const scene::Scene& scene, const walls::NamedFans& pairs, RayBudget& budget,
                                float* clarity) noexcept {
    assert(pairs.ray_count <= most_pairs);
    if (scene.radius.single)
        std::fill_n(radius_, pairs.ray_count, scene.radius.at(0, 0));
    else
        for (std::size_t ray = 0; ray < pairs.ray_count; ++ray)
            radius_[ray] = scene.radius.arrays[0][pairs.target[ray]];
    const walls::Bodies bodies{{pairs.to[0], pairs.to[1], pairs.to[2]}, radius_};
    Bits asked = {};
    std::copy_n(pairs.clear, std::min(mask_words(pairs.ray_count), std::size(asked)), asked);
    scene.occluders.block(pairs, &bodies, clarity);

    list_hidden(scene, pairs, asked);
    if (hidden_.count == 0)
        return;
    find_rim_points(scene);
    walls::set_first(hidden_.unseen, hidden_.count);
    for (int point = 0; point < scene.dimension; ++point) {
        look_at_rim(scene, point, budget, clarity != nullptr ? hidden_.clarity : nullptr);
        list_spokes(scene, point);
        if (spokes_.count != 0)
            try_spokes(scene, pairs.clear, budget, clarity);
    }
}

template <std::size_t most_pairs>
void RimRule<most_pairs>::list_hidden(const scene::Scene& scene, const walls::NamedFans& pairs,
                                      std::uint64_t* wanted) noexcept {
    const kernels::FanKernels& moves = active(kernels::fan_tables);
    const std::size_t rays = pairs.ray_count;
    for (std::size_t i = 0; i < mask_words(rays); ++i)
        wanted[i] &= ~pairs.clear[i];
    if (!scene.radius.single)
        for (const std::size_t ray : MaskView(wanted, rays))
            if (radius_[ray] == 0.0F)
                flip_bit(wanted, ray);
    hidden_.count = moves.pack(walls::ray_places(), wanted, rays, hidden_.place);
    if (hidden_.count == 0)
        return;

    for (int c = 0; c < scene.dimension; ++c)
        moves.pack(pairs.to[c], wanted, rays, hidden_.centre[c]);
    moves.pack(radius_, wanted, rays, hidden_.radius);
    moves.pack(pairs.target, wanted, rays, hidden_.target);
    moves.spread(pairs, pairs.observer, hidden_.observer);
    moves.pack(hidden_.observer, wanted, rays, hidden_.observer);

    // The same fans, less those that are left with no ray.
    std::copy_n(pairs.ends, pairs.count, hidden_.fan_end);
    moves.renumber(wanted, hidden_.fan_end, pairs.count);
    std::size_t kept = 0;
    std::uint32_t last_end = 0;
    for (std::size_t fan = 0; fan < pairs.count; ++fan) {
        const std::uint32_t end = hidden_.fan_end[kept] = hidden_.fan_end[fan];
        hidden_.fan_observer[kept] = pairs.observer[fan];
        for (int c = 0; c < scene.dimension; ++c)
            hidden_.fan_eye[c][kept] = pairs.eye[c][fan];
        kept += end != std::exchange(last_end, end) ? 1U : 0U;
    }
    hidden_.fans = kept;
}

template <std::size_t most_pairs>
void RimRule<most_pairs>::find_rim_points(const scene::Scene& scene) noexcept {
    kernels::RimCall call{column_of(scene.eye),
                          column_of(scene.forward),
                          column_of(scene.cone),
                          column_of(scene.vertical_fov_degrees),
                          column_of(scene.up),
                          scene.occluders.has_z_up(),
                          hidden_.count,
                          hidden_.observer,
                          {hidden_.centre[0], hidden_.centre[1], hidden_.centre[2]},
                          hidden_.radius,
                          {},
                          {}};
    const auto pad = [&](auto* array) { std::fill_n(array + hidden_.count, kernels::max_lanes, +array[0]); };
    pad(hidden_.observer);
    pad(hidden_.radius);
    for (int c = 0; c < scene.dimension; ++c)
        pad(hidden_.centre[c]);
    for (int point = 0; point < scene.dimension; ++point) {
        for (int c = 0; c < scene.dimension; ++c)
            call.point[point][c] = hidden_.rim[point][c];
        call.in_view[point] = hidden_.in_view[point];
        std::fill_n(call.in_view[point], mask_words(most_pairs), std::uint64_t{0});
    }
    active(kernels::rim_tables).find_points[scene.dimension - 2](call);
}

/// Narrows `in_view[point]` to the unseen pairs whose eye has a clear line to that point. These rays take no
/// hints, since they would overwrite those of the centres.
template <std::size_t most_pairs>
void RimRule<most_pairs>::look_at_rim(const scene::Scene& scene, int point, RayBudget& budget,
                                      float* clarity) noexcept {
    for (std::size_t i = 0; i < mask_words(hidden_.count); ++i)
        hidden_.in_view[point][i] &= hidden_.unseen[i];
    const walls::NamedFans rays{{hidden_.fans,
                                 hidden_.count,
                                 {hidden_.fan_eye[0], hidden_.fan_eye[1], hidden_.fan_eye[2]},
                                 hidden_.fan_end,
                                 {hidden_.rim[point][0], hidden_.rim[point][1], hidden_.rim[point][2]},
                                 hidden_.in_view[point]},
                                hidden_.fan_observer,
                                hidden_.target};
    cast_to_open_ends(scene.occluders, rays,
                      {{hidden_.centre[0], hidden_.centre[1], hidden_.centre[2]}, hidden_.radius}, budget,
                      clarity);
}

template <std::size_t most_pairs>
void RimRule<most_pairs>::list_spokes(const scene::Scene& scene, int point) noexcept {
    std::size_t count = 0;
    for (const std::size_t pair : MaskView(hidden_.in_view[point], hidden_.count)) {
        for (int c = 0; c < scene.dimension; ++c) {
            const float centre = hidden_.centre[c][pair], rim = hidden_.rim[point][c][pair];
            spokes_.centre[c][count] = centre;
            spokes_.end[c][count] = rim + (rim - centre) * spoke_overshoot;
            spokes_.eye[c][count] = scene.eye.at(c, hidden_.observer[pair]);
        }
        spokes_.radius[count] = hidden_.radius[pair];
        spokes_.observer[count] = hidden_.observer[pair];
        spokes_.target[count] = hidden_.target[pair];
        spokes_.pair[count++] = static_cast<std::uint32_t>(pair);
    }
    spokes_.count = count;
}

/// Sets the bit in `seen` of each pair whose spoke is clear.
template <std::size_t most_pairs>
void RimRule<most_pairs>::try_spokes(const scene::Scene& scene, std::uint64_t* seen, RayBudget& budget,
                                     float* clarity) noexcept {
    Bits clear = {};
    const walls::NamedFans rays{{spokes_.count,
                                 spokes_.count,
                                 {spokes_.centre[0], spokes_.centre[1], spokes_.centre[2]},
                                 walls::lone_ends(),
                                 {spokes_.end[0], spokes_.end[1], spokes_.end[2]},
                                 clear},
                                spokes_.observer,
                                spokes_.target};
    walls::set_first(clear, spokes_.count);
    active(kernels::fan_tables).keep_finite[scene.dimension - 2](rays.to, spokes_.count, clear);
    const walls::Bodies bodies{{rays.eye[0], rays.eye[1], rays.eye[2]},
                               spokes_.radius,
                               {spokes_.eye[0], spokes_.eye[1], spokes_.eye[2]}};
    cast_to_open_ends(scene.occluders.only_solids(), rays, bodies, budget);
    for (const std::size_t spoke : MaskView(clear, spokes_.count)) {
        flip_bit(hidden_.unseen, spokes_.pair[spoke]);
        flip_bit(seen, hidden_.place[spokes_.pair[spoke]]);
        if (clarity != nullptr)
            clarity[hidden_.place[spokes_.pair[spoke]]] = hidden_.clarity[spokes_.pair[spoke]];
    }
}

template class RimRule<1>;
template class RimRule<kernels::max_rays>;

} // namespace sightlane::search
