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

} // namespace

const std::uint32_t* ray_places() noexcept { return counting.data(); }
const std::uint32_t* lone_ends() noexcept { return counting.data() + 1; }

template <int D>
void block(const Occluder<D>& occluder, const NamedFans& fans, const Bodies* bodies) noexcept {
    assert(fans.count >= 1 && fans.count <= fans.ray_count && fans.ray_count <= max_rays);
    assert(fans.ends[0] != 0 && fans.ends[fans.count - 1] == fans.ray_count);
    if (occluder.test != test_built_in<D>)
        block_by_callback(occluder, fans);
    else if (const BuiltIn* built_in = built_in_at(occluder.context))
        bodies != nullptr ? built_in->block_around(fans, *bodies, D) : built_in->block(fans, D);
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
    }
}

template void block(const Occluder2&, const NamedFans&, const Bodies*) noexcept;
template void block(const Occluder3&, const NamedFans&, const Bodies*) noexcept;
template void test_built_in(void*, const RayBlock2&, MaskSpan) noexcept;
template void test_built_in(void*, const RayBlock3&, MaskSpan) noexcept;

} // namespace sightlane::walls
