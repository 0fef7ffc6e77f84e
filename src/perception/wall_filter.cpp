#include "src/perception/wall_filter.hpp"

#include "src/perception/index.hpp"

namespace sightlane::perception {

void WallFilter::test_queued() noexcept {
    assert(tested_ + queued_ <= most_hits);
    occlusion::RayBuffer& rays = scratch_.rays;
    for (int c = 0; c < request_.dimension; ++c)
        gather(request_.position, c, rays.target, 0, queued_, rays.to[c]);
    test_rays(request_.occluders,
              {queued_,
               {rays.from[0], rays.from[1], rays.from[2]},
               {rays.to[0], rays.to[1], rays.to[2]},
               scratch_.clear + tested_ / 64},
              rays.observer, rays.target, rays);
    tested_ += std::exchange(queued_, 0);
}

const std::uint64_t* WallFilter::finish() noexcept {
    if (queued_ != 0)
        test_queued();
    // So that a count of the bits up to the end may read a word past it.
    if (tested_ % 64 == 0)
        scratch_.clear[tested_ / 64] = 0;
    tested_ = 0;
    return scratch_.clear;
}

} // namespace sightlane::perception
