// The shortcuts that use fused multiply-add must give the bits of the plain formulas, on the inputs that are
// hardest for them.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <cmath>

namespace {

constexpr std::uint32_t top_mantissa = (1U << 24) - 1;
constexpr std::size_t batch = 4096;

/// Beside an x of 2^23 or more it leaves the length exactly x, and shows the factor that it was multiplied
/// by.
constexpr float witness = 1.0F;

TEST_ON_EVERY_BACKEND(Shortcuts, ReciprocalsAreCorrectlyRoundedForEveryMantissa) {
    sl::Vec2Buffer v(batch), unit(batch);
    const std::size_t batches = support::scaled((1U << 23) / batch);
    for (std::size_t first = 0; first < batches * batch; first += batch) {
        for (std::size_t i = 0; i < batch; ++i)
            v.set(i, {static_cast<float>(top_mantissa - first - i), witness});
        ASSERT_OK(sl::normalize(v, unit));
        for (std::size_t i = 0; i < batch; ++i)
            if (unit[i].y != 1.0F / v[i].x)
                FAIL() << "1 / " << top_mantissa - first - i;
    }
}

/// A target off the range, the near radius or the side of a cone that faces `forward` by a relative `nudge`.
sl::Vec3 near_an_edge(support::Random& random, sl::Vec3 eye, sl::Vec3 forward, sl::Cone cone, double nudge) {
    const double f[3] = {forward.x, forward.y, forward.z};
    const double r[3] = {random.symmetric(0), random.symmetric(0), random.symmetric(0)};
    const double s[3] = {f[1] * r[2] - f[2] * r[1], f[2] * r[0] - f[0] * r[2], f[0] * r[1] - f[1] * r[0]};
    const std::uint32_t edge = random.below(3);
    const double cosine = edge == 0 ? std::min(1.0, cone.min_cosine() + nudge) : random.symmetric(0);
    const double reach = edge == 0 ? cone.range() * (1 - random.positive(-2))
                                   : (edge == 1 ? cone.range() : cone.near_radius()) * (1 + nudge);
    const double ahead = reach * cosine / std::hypot(f[0], f[1], f[2]);
    const double aside = reach * std::sqrt(std::max(0.0, 1 - cosine * cosine)) / std::hypot(s[0], s[1], s[2]);
    const auto at = [&](float origin, int c) {
        return static_cast<float>(origin + f[c] * ahead + s[c] * aside);
    };
    return {at(eye.x, 0), at(eye.y, 1), at(eye.z, 2)};
}

// One doubtful target sends its whole block to the exact test, so each call has a single hard one.
TEST_ON_EVERY_BACKEND(Shortcuts, TheScreenAgreesWithTheExactTestAtEveryDistanceFromAnEdge) {
    support::Random random(2);
    const std::size_t trials = support::scaled(100'000, 2000);
    std::size_t seen = 0;
    sl::Vec3Buffer eyes(1), target(1);
    sl::MaskBuffer screened(1), exact(1);
    for (std::size_t trial = 0; trial < trials; ++trial) {
        const float range = std::abs(random.any_magnitude(-9, 31));
        const float degrees = random.one_in(16) ? 360.0F : random.positive(0) * 180;
        const float near_radius = random.one_in(2) ? 0.0F : range * random.positive(0);
        const sl::Cone cone = sl::Cone::from_fov_degrees(degrees, range).with_near_radius(near_radius);
        const int size = random.between(-22, 32);
        const sl::Vec3 forward{random.symmetric(size), random.symmetric(size), random.symmetric(size)};
        eyes.set(0,
                 {range * random.symmetric(-2), range * random.symmetric(-2), range * random.symmetric(-2)});
        target.set(0, near_an_edge(random, eyes[0], forward, cone, random.any_magnitude(-28, -14)));

        ASSERT_OK(sl::in_cone(eyes[0], forward, cone, target, screened));
        ASSERT_OK(sl::in_cone(eyes, forward, cone, target, exact));
        ASSERT_EQ(screened[0], exact[0]) << "trial " << trial;
        seen += exact.count();
    }
    EXPECT_GT(seen, trials / 4);
    EXPECT_LT(seen, trials * 3 / 4);
}

} // namespace
