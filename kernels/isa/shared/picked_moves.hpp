// The rest of the pieces of wide_moves.hpp, for the instruction sets of four lanes that define `pick_lanes`.
#pragma once

#include "kernels/math/words.hpp"

namespace sightlane::kernels {
namespace {

SIGHTLANE_INLINE Vec<2> unzip(Float a, Float b) {
    return {pick_lanes<0, 2, 0, 2>(a, b), pick_lanes<1, 3, 1, 3>(a, b)};
}

SIGHTLANE_INLINE Vec<3> load_triples(const char* from) {
    const Float xyzx = load_bytes(from);
    const Float yzxy = load_bytes(from + 16);
    const Float zxyz = load_bytes(from + 32);
    const Float yzyz = pick_lanes<1, 2, 0, 1>(xyzx, yzxy);
    const Float xyxy = pick_lanes<2, 3, 1, 2>(yzxy, zxyz);
    return {pick_lanes<0, 3, 0, 2>(xyzx, xyxy), pick_lanes<0, 2, 1, 3>(yzyz, xyxy),
            pick_lanes<1, 3, 0, 3>(yzyz, zxyz)};
}

SIGHTLANE_INLINE void store_triples(char* to, Vec<3> v) {
    const Float xxyy = pick_lanes<0, 2, 0, 2>(v[0], v[1]);
    const Float yyzz = pick_lanes<1, 3, 1, 3>(v[1], v[2]);
    const Float zzxx = pick_lanes<0, 2, 1, 3>(v[2], v[0]);
    store_bytes(to, pick_lanes<0, 2, 0, 2>(xxyy, zzxx));
    store_bytes(to + 16, pick_lanes<0, 2, 1, 3>(yyzz, xxyy));
    store_bytes(to + 32, pick_lanes<1, 3, 1, 3>(zzxx, yyzz));
}

} // namespace
} // namespace sightlane::kernels

#include "kernels/isa/shared/wide_moves.hpp"
