#pragma once

#include "svg.hpp"

#include <sightlane/status.hpp>

#include <stdexcept>

inline void check(sightlane::Status status) {
    if (status != sightlane::Status::ok)
        throw std::runtime_error(sightlane::to_string(status));
}

/// The edge cases of tiles and segments. The library decides whether each ray is drawn as clear or blocked.
[[nodiscard]] svg::Document draw_rules();
