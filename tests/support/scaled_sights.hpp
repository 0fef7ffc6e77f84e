// Eyes at the origin, with forwards, cones and targets of any scale, for the bounds of `visibility`.
#pragma once

#include "harness.hpp"
#include "random.hpp"

#include <sightlane/buffers.hpp>

#include <vector>

namespace support {

inline double product_of(sightlane::Vec3 a, sightlane::Vec3 b) {
    return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z;
}

struct ScaledSights {
    /// Calls `draw_more(i, target, its exponent)` for each, to draw what else the test needs.
    ScaledSights(std::size_t n, Random& random, auto draw_more)
        : forward(n), target(n), cones(n), min_cosine(n) {
        for (std::size_t i = 0; i < n; ++i) {
            const int size = i % 3 == 0 ? random.between(-90, 120) : 3;
            const int length = i % 5 == 0 ? random.between(-90, 120) : 0;
            forward.set(i, {random.symmetric(length), random.symmetric(length), random.symmetric(length)});
            target.set(i, {random.symmetric(size), random.symmetric(size), random.symmetric(size)});
            min_cosine[i] = 0.999F * random.symmetric(0);
            draw_more(i, target[i], size);
            EXPECT_OK(cones.set(i, sightlane::Cone::from_cosine(min_cosine[i], random.positive(size + 2))));
        }
    }

    sightlane::Vec3Buffer forward, target;
    sightlane::ConeBuffer cones;
    std::vector<float> min_cosine;
};

} // namespace support
