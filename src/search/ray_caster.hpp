// Turns hits into fans, one for each observer, and finds which of their rays the occluders leave clear.
#pragma once

#include "src/search/collector.hpp"
#include "src/search/rim_rule.hpp"

#include <algorithm>

namespace sightlane::search {

class RayCaster {
public:
    struct Scratch {
        /// The fans that wait to be cast. Each array has a place to spare, for a fan that turns out empty.
        alignas(64) float to[3][kernels::max_rays + kernels::max_lanes], eye[3][kernels::block_size + 1];
        std::uint32_t ends[kernels::block_size + 1], observer[kernels::block_size + 1];
        std::uint32_t target[kernels::max_rays];    ///< Filled only for a game's callback and for radii.
        std::uint64_t clear[mask_words(most_hits)]; ///< The outcome, a bit for each ray.
        BlockRimRule* rim_rule;                     ///< Null if the search does not need it.
    };

    /// The rays go to the targets in `slots`, one after another. The caller has taken them out of `budget`.
    RayCaster(const Request& request, const Hits& hits, const std::uint32_t* slots, Scratch& scratch,
              RayBudget& budget) noexcept
        : request_(request), hits_(hits), slots_(slots), scratch_(scratch), budget_(budget) {}

    /// Says whose the next rays are. An observer is named at most once.
    SIGHTLANE_INLINE void add(std::uint32_t observer, std::size_t count) noexcept {
        do {
            assert(fans_ <= kernels::block_size);
            const std::size_t taken = std::min(count, kernels::max_rays - queued_);
            for (int c = 0; c < 2; ++c)
                scratch_.eye[c][fans_] = hits_.block.eye[c][observer];
            if (request_.dimension == 3)
                scratch_.eye[2][fans_] = hits_.block.eye[2][observer];
            scratch_.observer[fans_] = hits_.block.index[observer];
            scratch_.ends[fans_] = static_cast<std::uint32_t>(queued_ += taken);
            fans_ += taken != 0 ? 1 : 0;
            count -= taken;
            if (queued_ == kernels::max_rays)
                cast_queued();
        } while (count != 0);
    }

    void finish() noexcept {
        if (queued_ != 0)
            cast_queued();
    }

private:
    void cast_queued() noexcept;

    const Request& request_;
    const Hits& hits_;
    const std::uint32_t* slots_;
    Scratch& scratch_;
    RayBudget& budget_;
    std::size_t fans_ = 0, queued_ = 0; ///< The fans and the rays that wait.
    std::size_t cast_ = 0;
};

} // namespace sightlane::search
