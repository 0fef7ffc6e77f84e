#pragma once

#include "svg.hpp"
#include "world.hpp"

namespace rts {

/// The map as blue knows it after a frame, with the red units that it has not spotted drawn faintly.
[[nodiscard]] svg::Document draw(const World& world);

} // namespace rts
