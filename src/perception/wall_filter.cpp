#include "src/perception/wall_filter.hpp"

namespace sightlane::perception {

void WallFilter::test_queued() noexcept {
    assert(tested_ + queued_ <= most_hits);
    occlusion::RayBuffer& rays = scratch_.rays;
    float* const to[] = {rays.to[0], rays.to[1], rays.to[2]};
    std::uint32_t* const targets = scratch_.targets + tested_;
    request_.kernels->gather_targets(hits_.targets, slots_ + tested_, queued_, to, targets);
    test_rays(request_.occluders,
              {queued_,
               {rays.from[0], rays.from[1], rays.from[2]},
               {to[0], to[1], to[2]},
               scratch_.clear + tested_ / 64},
              rays.observer, targets, rays);
    tested_ += std::exchange(queued_, 0);
}

} // namespace sightlane::perception
