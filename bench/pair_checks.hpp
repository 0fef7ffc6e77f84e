// Whether two ways of finding who sees whom found the same pairs.
#pragma once

#include "peers/perception_peers.hpp"
#include "scenes.hpp"

namespace bench {

/// Fails unless a spread of the observers have exactly the targets that `in_cone` and the filters give.
template <int D>
void check_against_in_cone(const Scene& scene, const sl::Perception<D>& sight);

/// Fails unless every observer has the same targets in both, but for any that rounding puts on an edge or
/// that tie for nearest.
template <int D>
void check_same_pairs(const Scene& scene, const sl::Perception<D>& sight, const PairLists& pairs);

} // namespace bench
