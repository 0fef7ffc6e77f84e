// The rays that still have lines to cross, packed so that every lane is busy.
#pragma once

#include "kernels/walls/ground_rays.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// u runs across the lines and v along them, and h is the height. A delta is from the low end to the high.
/// `base_point` is the index of the height at u = 0 and v = 0.
enum TerrainField : std::size_t {
    low_u,
    high_u,
    low_v,
    delta_v,
    low_h,
    delta_h,
    base_point,
    ray_index,
    terrain_fields
};

struct TerrainRays {
    Int fields[terrain_fields];
};

/// A round reads the queue from the front, and pushes back the rays that go on. Those never overtake it.
class TerrainQueue {
public:
    /// Returns how many rays the round has. The lanes past the last read as zeros.
    SIGHTLANE_INLINE std::size_t start_round() {
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < terrain_fields; ++f)
            store(fields_[f] + pushed_, Int(0U));
        const std::size_t count = pushed_;
        pushed_ = 0;
        return count;
    }

    SIGHTLANE_INLINE TerrainRays read(std::size_t i) const {
        TerrainRays rays;
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < terrain_fields; ++f)
            rays.fields[f] = load(fields_[f] + i);
        return rays;
    }

    SIGHTLANE_INLINE void push(const TerrainRays& rays, std::uint32_t lanes) {
        const std::size_t at = pushed_;
        std::size_t added = 0;
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < terrain_fields; ++f)
            added = store_packed(fields_[f] + at, rays.fields[f], lanes);
        pushed_ = at + added;
        assert(pushed_ <= max_rays);
    }

private:
    alignas(Int) std::uint32_t fields_[terrain_fields][max_rays + max_lanes];
    std::size_t pushed_ = 0;
};

} // namespace
} // namespace sightlane::kernels
