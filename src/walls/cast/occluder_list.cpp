#include "src/walls/cast/occluder_list.hpp"

#include "src/core/backend.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <numeric>

namespace sightlane::walls {
namespace {

using kernels::max_rays;

constexpr std::size_t ray_words = mask_words(max_rays);

/// Room for an element a ray, which can be written in whole vectors.
template <class T>
using ByRay = T[max_rays + kernels::max_lanes];

constexpr auto counting = [] {
    std::array<std::uint32_t, max_rays + 1> numbers{};
    std::iota(numbers.begin(), numbers.end(), 0U);
    return numbers;
}();

/// A game's callback takes lone rays, and only those that are still clear and have a length.
template <int D>
SIGHTLANE_NOINLINE void block_by_callback(const Occluder<D>& occluder, NamedFans rays) {
    static_assert(max_rays <= max_block_rays);
    const kernels::FanKernels& moves = active(kernels::fan_tables);
    ByRay<float> eye[3], to[3];
    ByRay<std::uint32_t> observer, target, places;
    if (rays.count != rays.ray_count) {
        for (int c = 0; c < D; ++c)
            moves.spread(rays, std::exchange(rays.eye[c], eye[c]), eye[c]);
        moves.spread(rays, std::exchange(rays.observer, observer), observer);
        rays.count = rays.ray_count;
    }

    std::uint64_t wanted[ray_words], all[ray_words], clear[ray_words];
    std::copy_n(rays.clear, mask_words(rays.count), wanted);
    moves.keep_with_length[D - 2](rays, wanted);
    set_first(all, rays.count);
    const bool packed = !std::equal(wanted, wanted + mask_words(rays.count), all);
    std::size_t count = rays.count;
    if (packed) {
        const auto pack = [&]<class T>(const T*& array, T* room) {
            moves.pack(std::exchange(array, room), wanted, rays.count, room);
        };
        for (int c = 0; c < D; ++c) {
            pack(rays.eye[c], eye[c]);
            pack(rays.to[c], to[c]);
        }
        pack(rays.observer, observer);
        pack(rays.target, target);
        count = moves.pack(counting.data(), wanted, rays.count, places);
        if (count == 0)
            return;
    }

    // It gets bits of its own, since it may set those after the last ray.
    set_first(all, count);
    set_first(clear, count);
    occluder.test(occluder.context,
                  {VecView<D>(rays.eye, count),
                   VecView<D>(rays.to, count),
                   {rays.observer, count},
                   {rays.target, count}},
                  MaskSpan(clear, count));
    for (std::size_t i = 0; i < mask_words(count); ++i) {
        if (!packed)
            rays.clear[i] &= clear[i];
        for (std::uint64_t blocked = all[i] & ~clear[i]; packed && blocked != 0; blocked &= blocked - 1) {
            const std::uint32_t place = places[i * 64 + static_cast<std::size_t>(std::countr_zero(blocked))];
            rays.clear[place / 64] &= ~(std::uint64_t{1} << place % 64);
        }
    }
}

/// Clears the bits of the rays whose observers ignore an entry, and sets in `spared` those that it cleared.
SIGHTLANE_NOINLINE void spare_rays(const NamedFans& fans, const std::uint32_t* ignored, std::size_t entry,
                                   std::uint64_t* spared) {
    for (std::size_t fan = 0, ray = 0; fan < fans.count; ray = fans.ends[fan++])
        for (; (ignored[fans.observer[fan]] >> entry & 1) != 0 && ray < fans.ends[fan]; ++ray)
            spared[ray / 64] |= std::uint64_t{1} << ray % 64;
    for (std::size_t i = 0; i < mask_words(fans.ray_count); ++i)
        fans.clear[i] ^= spared[i] &= fans.clear[i];
}

} // namespace

const std::uint32_t* ray_places() noexcept { return counting.data(); }
const std::uint32_t* lone_ends() noexcept { return counting.data() + 1; }

/// Calls `ask(entry, its place)`, with the rays that see through that entry left out.
template <class Ask>
void OccluderList::ask_each(const NamedFans& fans, Ask ask) const noexcept {
    assert(fans.count >= 1 && fans.count <= fans.ray_count && fans.ray_count <= max_rays);
    assert(fans.ends[0] != 0 && fans.ends[fans.count - 1] == fans.ray_count);
    for (std::size_t entry = 0; entry < size_; ++entry) {
        if ((ignored_by_all_ >> entry & 1) != 0)
            continue;
        std::uint64_t spared[ray_words] = {};
        if (ignored_by_each_ != nullptr)
            spare_rays(fans, ignored_by_each_, entry, spared);
        flat_ != nullptr ? ask((*flat_)[entry], entry) : ask((*solid_)[entry], entry);
        for (std::size_t i = 0; ignored_by_each_ != nullptr && i < mask_words(fans.ray_count); ++i)
            fans.clear[i] |= spared[i];
    }
}

void OccluderList::block(const NamedFans& fans, const Bodies* bodies, float* clarity) const noexcept {
    if (clarity != nullptr)
        std::fill_n(clarity, fans.ray_count, 1.0F);
    ask_each(fans, [&]<int D>(const Occluder<D>& entry, std::size_t /*place*/) {
        const BuiltIn* const kind = built_in_of(entry);
        if (with_solids_ && kind != nullptr)
            bodies != nullptr ? kind->block_around(fans, *bodies, D) : kind->block(fans, D);
        else if (with_solids_ && entry.test != test_built_in<D>)
            block_by_callback(entry, fans);
        if (with_smoke_ && kind != nullptr && kind->has_smoke())
            kind->fade(fans, clarity);
    });
    for (std::size_t ray = 0; clarity != nullptr && ray < fans.ray_count; ++ray)
        clarity[ray] *= static_cast<float>(fans.clear[ray / 64] >> ray % 64 & 1);
}

void OccluderList::drop_buried(const NamedFans& fans, const Bodies& bodies) const noexcept {
    ask_each(fans, [&]<int D>(const Occluder<D>& entry, std::size_t /*place*/) {
        if (const BuiltIn* const kind = built_in_of(entry))
            kind->drop_buried(fans, bodies, D);
    });
}

void OccluderList::cast(const NamedFans& rays, kernels::Hits& hits) const noexcept {
    assert(rays.count == rays.ray_count && rays.count <= kernels::max_casts);
    ask_each(rays, [&]<int D>(const Occluder<D>& entry, std::size_t place) {
        hits.turn = static_cast<std::uint8_t>(place);
        if (const BuiltIn* const kind = built_in_of(entry))
            kind->cast(rays, hits, D);
    });
}

template <int D>
void test_built_in(void* context, const RayBlock<D>& rays, MaskSpan clear) noexcept {
    const BuiltIn* const built_in = built_in_at(context);
    for (std::size_t first = 0; built_in != nullptr && first < rays.size(); first += max_rays) {
        const std::size_t count = std::min(rays.size() - first, max_rays);
        kernels::Fans fans{count, count, {}, lone_ends(), {}, clear.words() + first / 64};
        for (int c = 0; c < D; ++c) {
            fans.eye[c] = rays.from.arrays()[c] + first;
            fans.to[c] = rays.to.arrays()[c] + first;
        }
        built_in->block(fans, D);
        if (built_in->has_smoke())
            built_in->fade(fans, nullptr);
    }
}

template void test_built_in(void*, const RayBlock2&, MaskSpan) noexcept;
template void test_built_in(void*, const RayBlock3&, MaskSpan) noexcept;

} // namespace sightlane::walls
