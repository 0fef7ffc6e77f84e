#include "src/search/ray_caster.hpp"

namespace sightlane::search {

void RayCaster::cast_queued() noexcept {
    assert(cast_ % 64 == 0 && cast_ + queued_ <= most_hits);
    float* const to[] = {scratch_.to[0], scratch_.to[1], scratch_.to[2]};
    std::uint64_t* const clear = scratch_.clear + cast_ / 64;
    request_.kernels->gather_targets(hits_.targets, slots_ + cast_, queued_, to);
    if (scratch_.rim_rule != nullptr || request_.occluders.has_callback())
        for (std::size_t ray = 0; ray < queued_; ++ray)
            scratch_.target[ray] = hits_.targets.index[slots_[cast_ + ray]];
    walls::set_first(clear, queued_);
    const walls::NamedFans rays{{fans_,
                                 queued_,
                                 {scratch_.eye[0], scratch_.eye[1], scratch_.eye[2]},
                                 scratch_.ends,
                                 {to[0], to[1], to[2]},
                                 clear,
                                 {request_.hints, scratch_.observer}},
                                scratch_.observer,
                                scratch_.target};
    if (scratch_.rim_rule != nullptr)
        scratch_.rim_rule->block(request_, rays, budget_);
    else
        request_.occluders.block(rays);
    cast_ += std::exchange(queued_, 0);
    fans_ = 0;
}

} // namespace sightlane::search
