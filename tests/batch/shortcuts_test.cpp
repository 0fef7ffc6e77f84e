// The shortcuts that use fused multiply-add must give the bits of the plain formulas, on the inputs that are
// hardest for them.
#include "support/harness.hpp"
#include "support/random.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/geometry.hpp>
#include <sightlane/selection.hpp>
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

/// The bit of element `at`, which alone has this eye, forward and target, as the screens find it and as the
/// exact test does when each element has a cone of its own. The other eyes have the same forward, or a unit
/// one.
struct Verdicts {
    bool one_eye, many_eyes, among_unit, exact;
};

Verdicts judge_one_of(std::size_t count, std::size_t at, sl::Vec3 eye, sl::Vec3 forward, sl::Cone cone,
                      sl::Vec3 target) {
    sl::Vec3Buffer eyes(count), forwards(count), mostly_unit(count), targets(count);
    for (std::size_t i = 0; i < count; ++i) {
        constexpr sl::Vec3 far_off{1e12F, 0, 0};
        eyes.set(i, i == at ? eye : far_off);
        forwards.set(i, forward);
        mostly_unit.set(i, i == at ? forward : sl::Vec3{1, 0, 0});
        targets.set(i, i == at ? target : far_off);
    }
    sl::ConeBuffer cones(1);
    sl::MaskBuffer one_eye(count), many_eyes(count), among_unit(count), exact(1);
    EXPECT_OK(cones.set(0, cone));
    EXPECT_OK(sl::in_cone(eye, forward, cone, targets, one_eye));
    EXPECT_OK(sl::in_cone(eyes, forwards, cone, target, many_eyes));
    EXPECT_OK(sl::in_cone(eyes, mostly_unit, cone, target, among_unit));
    EXPECT_OK(sl::in_cone(eye, forward, cones, target, exact));
    EXPECT_EQ(one_eye.count() + many_eyes.count() + among_unit.count(),
              std::size_t{one_eye[at]} + many_eyes[at] + among_unit[at]);
    return {one_eye[at], many_eyes[at], among_unit[at], exact[0]};
}

/// Half are of any length. The rest differ from 1 by about as much as the screen for unit forwards allows.
sl::Vec3 draw_forward(support::Random& random) {
    const int size = random.between(-22, 32);
    const sl::Vec3 v{random.symmetric(size), random.symmetric(size), random.symmetric(size)};
    if (random.one_in(2))
        return v;
    const double excess = random.one_in(4) ? random.any_magnitude(-20, -12) : random.symmetric(-20);
    const double scale = (1 + excess) / std::hypot(double{v.x}, double{v.y}, double{v.z});
    return {static_cast<float>(v.x * scale), static_cast<float>(v.y * scale),
            static_cast<float>(v.z * scale)};
}

// One doubtful element sends its whole block to the exact test, so each call has a single hard one. The rest
// are out of range, so it alone keeps its vector from being skipped.
TEST_ON_EVERY_BACKEND(Shortcuts, TheScreensAgreeWithTheExactTestAtEveryDistanceFromAnEdge) {
    support::Random random(2);
    const std::size_t trials = support::scaled(100'000, 2000);
    std::size_t seen = 0;
    for (std::size_t trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
        const float range = std::abs(random.any_magnitude(-9, 31));
        const float degrees = random.one_in(16) ? 360.0F : random.positive(0) * 180;
        const float near_radius = random.one_in(2) ? 0.0F : range * random.positive(0);
        const sl::Cone cone = sl::Cone::from_fov_degrees(degrees, range).with_near_radius(near_radius);
        const sl::Vec3 forward = draw_forward(random);
        const sl::Vec3 eye{range * random.symmetric(-2), range * random.symmetric(-2),
                           range * random.symmetric(-2)};
        const sl::Vec3 target = near_an_edge(random, eye, forward, cone, random.any_magnitude(-28, -14));
        const std::uint32_t count = 16 + random.below(random.one_in(4) ? 300 : 16);

        const Verdicts verdicts = judge_one_of(count, random.below(count), eye, forward, cone, target);
        EXPECT_EQ(verdicts.one_eye, verdicts.exact) << "trial " << trial;
        EXPECT_EQ(verdicts.many_eyes, verdicts.exact) << "trial " << trial;
        EXPECT_EQ(verdicts.among_unit, verdicts.exact) << "trial " << trial;
        seen += verdicts.exact ? 1 : 0;
    }
    EXPECT_GT(seen, trials / 4);
    EXPECT_LT(seen, trials * 3 / 4);
}

TEST_ON_EVERY_BACKEND(Shortcuts, TheScreensLeaveAwkwardForwardsToTheExactTest) {
    const float lengths[] = {0.0F, 1e-44F, 1e-25F, 1e-15F, 1e15F, 1e25F, 3e38F, sl::unlimited, not_a_number};
    for (const float length : lengths)
        for (const float degrees : {90.0F, 360.0F})
            for (const float x : {-5.0F, -1.0F, 5.0F}) {
                const sl::Cone cone = sl::Cone::from_fov_degrees(degrees, 10).with_near_radius(2);
                const bool expected =
                    std::isfinite(length) && (degrees == 360 || x == -1 || (x > 0 && length > 0));
                const Verdicts verdicts = judge_one_of(200, 77, {}, {length, 0, 0}, cone, {x, 0, 0});
                EXPECT_TRUE(verdicts.one_eye == expected && verdicts.many_eyes == expected &&
                            verdicts.among_unit == expected && verdicts.exact == expected)
                    << length << " long, " << degrees << " degrees, target at " << x;
            }
}

TEST_ON_EVERY_BACKEND(Shortcuts, ABlockOutOfRangeClearsItsBits) {
    const sl::Vec2Buffer crowd(1000);
    const sl::Cone cone = sl::Cone::from_fov_degrees(90, 10);
    sl::MaskBuffer mask(1000);
    ASSERT_OK(sl::mask_not(mask, mask));
    ASSERT_OK(sl::in_cone({-11, 0}, {1, 0}, cone, crowd, mask));
    EXPECT_EQ(mask.count(), 0U);
}

} // namespace
