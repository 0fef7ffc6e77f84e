// The manual's diagrams. Each asks the library for what it shows, and holds no copy of the library's rules.
// None calls the C library's trigonometry, whose last bits vary, so every platform draws the same bytes.
#pragma once

#include "drawing.hpp"

// clang-format off
namespace pictures {
namespace cone      { [[nodiscard]] svg::Document draw(); }
namespace fog       { [[nodiscard]] svg::Document draw(); }
namespace gain_cone { [[nodiscard]] svg::Document draw(); }
namespace meter     { [[nodiscard]] svg::Document draw(); }
namespace walls     { [[nodiscard]] svg::Document draw(); }
} // namespace pictures
// clang-format on
