// Dims the visibility of the pairs that are seen through smoke. An update with no smoke never enters it.
#pragma once

#include "src/search/rim_rule.hpp"
#include "src/tracking/draft.hpp"

namespace sightlane::tracking {

/// For the block that starts at `first_pair` of the next frame. `rim_rule` is null if the search does not
/// need it.
void dim_by_smoke(const Draft& draft, const kernels::PairBlock& block, std::uint32_t first_pair,
                  search::BlockRimRule* rim_rule) noexcept;

} // namespace sightlane::tracking
