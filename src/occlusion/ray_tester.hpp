// Passes blocks of rays through a list of occluders.
#pragma once

#include "kernels/occlusion/ray_table.hpp"

#include <sightlane/occlusion.hpp>

namespace sightlane::occlusion {

static_assert(kernels::max_rays == max_block_rays);

/// A list of either dimension.
class OccluderList {
public:
    OccluderList() = default;
    OccluderList(const Occluders2& list) noexcept : flat_(&list), size_(list.size()) {}
    OccluderList(const Occluders3& list) noexcept : solid_(&list), size_(list.size()) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] int dimension() const noexcept { return flat_ != nullptr ? 2 : 3; }

    /// Whether every entry has a test.
    [[nodiscard]] bool valid() const noexcept;

    void test(std::size_t entry, const kernels::RayArrays& rays, const std::uint32_t* observer,
              const std::uint32_t* target) const noexcept;

private:
    const Occluders2* flat_ = nullptr;
    const Occluders3* solid_ = nullptr;
    std::size_t size_ = 0;
};

/// Room for a block, which can be written in whole vectors.
struct RayBuffer {
    static constexpr std::size_t room = max_block_rays + kernels::max_lanes;

    alignas(64) float from[3][room], to[3][room];
    alignas(64) std::uint32_t observer[room], target[room];
};

/// Writes `rays.clear`, by the rules of `line_of_sight`. Each occluder gets the rays that are still
/// undecided, packed in `scratch`. The arrays may be `scratch`'s own, which are then lost.
void test_rays(const OccluderList& occluders, kernels::RayArrays rays, const std::uint32_t* observer,
               const std::uint32_t* target, RayBuffer& scratch) noexcept;

} // namespace sightlane::occlusion
