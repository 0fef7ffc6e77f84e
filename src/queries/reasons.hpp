// The reasons that perception and the tracker share.
#pragma once

#include "src/scene/scene.hpp"

#include <sightlane/explain.hpp>

namespace sightlane::queries {

/// `seen`, or the first reason that needs no tracker. `describe` has made `scene` of the inputs, though
/// `self` may differ, and the indices are in range. A `nearest` of 0 keeps all.
template <int D>
Explanation explain_pair(const Observers<D>& observers, const Targets<D>& targets, const scene::Scene& scene,
                         std::uint32_t observer, std::uint32_t target, std::uint32_t nearest) noexcept;

/// `seen` if the target would be in view with this cone, a gain cone say, and otherwise the limit that it is
/// past.
template <int D>
SightReason view_with(const Cone& cone, const Observers<D>& observers, const Targets<D>& targets,
                      const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept;

/// Of the ray that shows a target in the observer's view, or 0 if none does.
float clarity_of(const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept;

/// For a pair that would be seen but for smoke.
Explanation blame_smoke(const scene::Scene& scene, std::uint32_t observer, std::uint32_t target) noexcept;

} // namespace sightlane::queries
