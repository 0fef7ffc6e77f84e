// Finds where one observer's sight ends, in many directions.
#pragma once

#include "src/outline/sample.hpp"
#include "src/outline/section.hpp"
#include "src/walls/cast/occluder_list.hpp"

#include <span>

namespace sightlane::outline {

/// Writes each sample's `x` and `y` from its `radians` and `limit`. An end in smoke is found to within
/// `precision`.
void find_ends(const Section& section, const walls::OccluderList& occluders, double precision,
               std::span<Sample> samples) noexcept;

} // namespace sightlane::outline
