#pragma once

#include "check.hpp"
#include "svg.hpp"

/// The edge cases of tiles and segments. The library decides whether each ray is drawn as clear or blocked.
[[nodiscard]] svg::Document draw_rules();
