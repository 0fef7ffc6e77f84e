// Makes an `Occluder` of a built-in kind.
#pragma once

#include "kernels/occlusion/rays.hpp"
#include "src/core/owner.hpp"

#include <sightlane/occlusion.hpp>

namespace sightlane::occlusion {

/// The result calls `test(state, rays)`, unless the object has no state yet. It points at the object, not at
/// the state, so that it follows a later `set`.
template <int D, class State, void (*test)(const State&, const kernels::RayArrays&)>
Occluder<D> as_occluder(const detail::Owner& owner) noexcept {
    const auto call = [](void* context, const RayBlock<D>& block, MaskSpan clear) {
        const State* state = detail::state_of<State>(*static_cast<const detail::Owner*>(context));
        for (std::size_t first = 0; state != nullptr && first < block.size(); first += kernels::max_rays) {
            const std::size_t left = block.size() - first;
            kernels::RayArrays rays{
                left < kernels::max_rays ? left : kernels::max_rays, {}, {}, clear.words() + first / 64};
            for (int c = 0; c < D; ++c) {
                rays.from[c] = block.from.arrays()[c] + first;
                rays.to[c] = block.to.arrays()[c] + first;
            }
            test(*state, rays);
        }
    };
    return {call, const_cast<detail::Owner*>(&owner)};
}

} // namespace sightlane::occlusion
