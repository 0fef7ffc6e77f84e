// Whether two ways of finding who sees whom found the same pairs.
#pragma once

#include "peers/perception_peers.hpp"
#include "scenes.hpp"

namespace bench {

/// What `observer` sees, by `in_cone` on every target.
void look_at_all(const sl::Observers3& observers, std::size_t observer, const sl::Vec3In& targets,
                 sl::MaskSpan seen);

/// Fails unless a spread of the observers have exactly the targets that `in_cone` gives.
void check_against_in_cone(const Scene& scene, const sl::Perception3& sight);

/// Fails unless every observer has the same targets in both, but for any that rounding puts on an edge.
void check_same_pairs(const Scene& scene, const sl::Perception3& sight, const PairLists& pairs);

} // namespace bench
