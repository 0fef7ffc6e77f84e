// Prints each result of a recipe, and remembers whether any was wrong.
#pragma once

#include <sightlane/mask.hpp>
#include <sightlane/vectors.hpp>

#include <initializer_list>

namespace sl = sightlane;

void expect(const char* what, double found, double right, double tolerance = 0);
void expect(const char* what, sl::Vec2 found, sl::Vec2 right, double tolerance = 0);
void expect(const char* what, sl::MaskView found, std::initializer_list<std::size_t> right_indices);

[[nodiscard]] bool all_were_right();
