// The rays of a block that still need work, packed so that every lane is busy.
#pragma once

#include "kernels/occlusion/ground_rays.hpp"

#include <cassert>

namespace sightlane::kernels {
namespace {

/// A vector of rays, as N fields of 32 bits.
template <std::size_t N>
struct QueuedRays {
    Int fields[N];
};

/// A round reads the queue from the front, and pushes back the rays that go on. Those never overtake it.
template <std::size_t N>
class RayQueue {
public:
    /// Ends a round, and returns how many rays the next one has. The lanes past the last read as zeros.
    SIGHTLANE_INLINE std::size_t turn() {
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < N; ++f)
            store(fields_[f] + pushed_, Int(0U));
        const std::size_t count = pushed_;
        pushed_ = 0;
        return count;
    }

    SIGHTLANE_INLINE QueuedRays<N> read(std::size_t i) const {
        QueuedRays<N> rays;
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < N; ++f)
            rays.fields[f] = load(fields_[f] + i);
        return rays;
    }

    SIGHTLANE_INLINE void push(const QueuedRays<N>& rays, std::uint32_t lanes) {
        const std::size_t at = pushed_;
        std::size_t added = 0;
        SIGHTLANE_UNROLL(8)
        for (std::size_t f = 0; f < N; ++f)
            added = store_packed(fields_[f] + at, rays.fields[f], lanes);
        pushed_ = at + added;
        assert(pushed_ <= max_rays);
    }

private:
    alignas(Int) std::uint32_t fields_[N][max_rays + max_lanes];
    std::size_t pushed_ = 0;
};

} // namespace
} // namespace sightlane::kernels
