// Picks the few samples that an outline needs.
#pragma once

#include "src/outline/sample.hpp"

#include <span>

namespace sightlane::outline {

/// Links a chain through `next`, from the first sample to the last, whose edges pass within `tolerance` of
/// all the others. No edge spans half a turn, so no triangle of the fan is flipped.
void simplify(std::span<Sample> samples, double tolerance) noexcept;

} // namespace sightlane::outline
