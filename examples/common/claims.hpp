// For the examples that the manual quotes, which fail when an answer is not the page's.
#pragma once

#include "check.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/occlusion.hpp>

#include <cstdio>

inline void require(bool holds, const std::string& claim) {
    if (!holds)
        throw std::runtime_error("this does not hold: " + claim);
}

inline void expect(bool holds, const char* claim) {
    require(holds, claim);
    std::printf("%s.\n", claim);
}

template <int D>
bool is_clear(sightlane::Vec<D> eye, sightlane::Vec<D> target, const sightlane::Occluders<D>& walls) {
    sightlane::MaskBuffer clear(1);
    check(sightlane::line_of_sight(eye, target, walls, clear));
    return clear[0];
}
