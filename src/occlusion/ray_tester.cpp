#include "src/occlusion/ray_tester.hpp"

#include "src/core/backend.hpp"

#include <cassert>
#include <numeric>
#include <utility>

namespace sightlane::occlusion {
namespace {

constexpr std::size_t block_words = mask_words(max_block_rays);

/// Word `i` of a mask whose `size` bits are all set.
std::uint64_t full_word(std::size_t size, std::size_t i) {
    return size / 64 > i ? ~std::uint64_t{0} : (std::uint64_t{1} << size % 64) - 1;
}

bool all_set(const std::uint64_t* words, std::size_t size) {
    for (std::size_t i = 0; i < mask_words(size); ++i)
        if (words[i] != full_word(size, i))
            return false;
    return true;
}

template <int D>
void call(const Occluder<D>& occluder, const kernels::RayArrays& rays, const std::uint32_t* observer,
          const std::uint32_t* target) {
    const std::size_t count = rays.count;
    occluder.test(
        occluder.context,
        {VecView<D>(rays.from, count), VecView<D>(rays.to, count), {observer, count}, {target, count}},
        MaskSpan(rays.clear, count));
}

} // namespace

bool OccluderList::valid() const noexcept {
    for (std::size_t i = 0; i < size_; ++i)
        if (flat_ != nullptr ? (*flat_)[i].test == nullptr : (*solid_)[i].test == nullptr)
            return false;
    return true;
}

void OccluderList::test(std::size_t entry, const kernels::RayArrays& rays, const std::uint32_t* observer,
                        const std::uint32_t* target) const noexcept {
    flat_ != nullptr ? call((*flat_)[entry], rays, observer, target)
                     : call((*solid_)[entry], rays, observer, target);
}

void test_rays(const OccluderList& occluders, kernels::RayArrays rays, const std::uint32_t* observer,
               const std::uint32_t* target, RayBuffer& scratch) noexcept {
    assert(rays.count >= 1 && rays.count <= max_block_rays);
    const kernels::RayKernels& kernels = active(kernels::ray_tables);
    const int dimension = occluders.dimension();
    std::uint64_t* const clear = rays.clear;
    std::uint64_t undecided[block_words] = {};
    kernels.classify[dimension - 2](rays, undecided);
    rays.clear = undecided;

    std::uint32_t places[RayBuffer::room]; // Of each packed ray in the block.
    bool packed = false;
    for (std::size_t entry = 0; entry < occluders.size(); ++entry) {
        if (!all_set(undecided, rays.count)) {
            const auto pack = [&]<class T>(const T*& array, T* to) {
                kernels.pack(std::exchange(array, to), undecided, rays.count, to);
            };
            for (int c = 0; c < dimension; ++c) {
                pack(rays.from[c], scratch.from[c]);
                pack(rays.to[c], scratch.to[c]);
            }
            pack(observer, scratch.observer);
            pack(target, scratch.target);
            if (!std::exchange(packed, true))
                std::iota(places, places + max_block_rays, 0U);
            rays.count = kernels.pack(places, undecided, rays.count, places);
            if (rays.count == 0)
                return;
        }
        const std::size_t words = mask_words(rays.count);
        for (std::size_t i = 0; i < words; ++i)
            undecided[i] = full_word(rays.count, i);
        occluders.test(entry, rays, observer, target);
        for (std::size_t i = 0; i < words; ++i) {
            // A callback may have set the bits past the last ray.
            undecided[i] &= full_word(rays.count, i);
            if (!packed)
                clear[i] = undecided[i];
            else
                for (std::uint64_t blocked = undecided[i] ^ full_word(rays.count, i); blocked != 0;
                     blocked &= blocked - 1) {
                    const std::uint32_t place =
                        places[i * 64 + static_cast<std::size_t>(std::countr_zero(blocked))];
                    clear[place / 64] &= ~(std::uint64_t{1} << place % 64);
                }
        }
    }
}

} // namespace sightlane::occlusion
