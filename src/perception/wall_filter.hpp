// Turns hits into rays, and finds which of them the occluders leave clear.
#pragma once

#include "src/perception/collector.hpp"

#include <algorithm>

namespace sightlane::perception {

class WallFilter {
public:
    struct Scratch {
        occlusion::RayBuffer rays;
        /// The outcome, for each ray: its target's index, and whether it is clear.
        std::uint32_t targets[most_hits + kernels::max_lanes];
        std::uint64_t clear[mask_words(most_hits)];
    };

    /// The rays go to the targets in `slots`, one after another.
    WallFilter(const Request& request, const Hits& hits, const std::uint32_t* slots,
               Scratch& scratch) noexcept
        : request_(request), hits_(hits), slots_(slots), scratch_(scratch) {}

    /// Says whose the next rays are.
    SIGHTLANE_INLINE void add(std::uint32_t observer, std::size_t count) noexcept {
        occlusion::RayBuffer& rays = scratch_.rays;
        const kernels::ObserverBlock& block = hits_.block;
        // Most rows take one round, so the branch is predicted.
        do {
            const std::size_t at = queued_;
            spread(block.index[observer], rays.observer + at);
            spread(block.eye[0][observer], rays.from[0] + at);
            spread(block.eye[1][observer], rays.from[1] + at);
            if (request_.dimension == 3)
                spread(block.eye[2][observer], rays.from[2] + at);
            const std::size_t taken = std::min({count, std::size_t{kernels::max_lanes}, max_block_rays - at});
            count -= taken;
            if ((queued_ += taken) == max_block_rays)
                test_queued();
        } while (count != 0);
    }

    void finish() noexcept {
        if (queued_ != 0)
            test_queued();
    }

private:
    template <class T>
    SIGHTLANE_INLINE static void spread(T value, T* to) noexcept {
        for (std::size_t i = 0; i < kernels::max_lanes; ++i)
            to[i] = value;
    }

    void test_queued() noexcept;

    const Request& request_;
    const Hits& hits_;
    const std::uint32_t* slots_;
    Scratch& scratch_;
    std::size_t queued_ = 0;
    std::size_t tested_ = 0;
};

} // namespace sightlane::perception
