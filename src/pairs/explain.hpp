// The reasons that perception and the tracker share.
#pragma once

#include <sightlane/explain.hpp>

namespace sightlane::pairs {

/// `seen`, or the first reason up to `not_among_nearest`. `describe` has accepted the inputs, and the indices
/// are in range. A `nearest` of 0 keeps all.
template <int D>
Explanation explain_pair(const Observers<D>& observers, const Targets<D>& targets, std::uint32_t observer,
                         std::uint32_t target, std::uint32_t nearest) noexcept;

/// Whether the target would be in view if the observer had this one cone: a gain cone, say.
template <int D>
bool in_view_with(const ConeIn& cone, const Observers<D>& observers, const Targets<D>& targets,
                  std::uint32_t observer, std::uint32_t target) noexcept;

} // namespace sightlane::pairs
