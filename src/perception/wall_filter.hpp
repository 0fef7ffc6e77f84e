// Turns pairs into rays, and finds which of them the occluders leave clear.
#pragma once

#include "src/perception/collector.hpp"

#include <algorithm>

namespace sightlane::perception {

class WallFilter {
public:
    struct Scratch {
        occlusion::RayBuffer rays;
        std::uint64_t clear[most_hits / 64 + mask_words(max_block_rays)];
    };

    WallFilter(const Request& request, Scratch& scratch) noexcept : request_(request), scratch_(scratch) {}

    /// Queues a ray from an observer of the block to each of `targets`, which is padded.
    SIGHTLANE_INLINE void add(const kernels::ObserverBlock& block, std::uint32_t observer,
                              const std::uint32_t* targets, std::size_t count) noexcept {
        occlusion::RayBuffer& rays = scratch_.rays;
        // Most rows take one round, so the branch is predicted.
        do {
            constexpr std::size_t round = kernels::max_lanes;
            const std::size_t at = queued_;
            std::memcpy(rays.target + at, targets, round * sizeof *targets);
            spread(block.index[observer], rays.observer + at);
            spread(block.eye[0][observer], rays.from[0] + at);
            spread(block.eye[1][observer], rays.from[1] + at);
            if (request_.dimension == 3)
                spread(block.eye[2][observer], rays.from[2] + at);
            const std::size_t taken = std::min({count, round, max_block_rays - at});
            targets += taken;
            count -= taken;
            if ((queued_ += taken) == max_block_rays)
                test_queued();
        } while (count != 0);
    }

    /// A bit for each ray since the last call, of which there are `most_hits` at most.
    const std::uint64_t* finish() noexcept;

private:
    template <class T>
    SIGHTLANE_INLINE static void spread(T value, T* to) noexcept {
        for (std::size_t i = 0; i < kernels::max_lanes; ++i)
            to[i] = value;
    }

    void test_queued() noexcept;

    const Request& request_;
    Scratch& scratch_;
    std::size_t queued_ = 0;
    std::size_t tested_ = 0;
};

} // namespace sightlane::perception
