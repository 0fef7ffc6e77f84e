// The visibility of a target with a radius, which the tracker's model takes on trust.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/random.hpp"
#include "support/scaled_sights.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/visibility.hpp>
#include <sightlane/vision.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace {

TEST_ON_EVERY_BACKEND(VisibilityWithRadius, KnownAnswers) {
    struct Case {
        const char* what;
        sl::Vec2 forward;
        sl::Cone cone;
        sl::Vec2 target;
        float radius, expected;
    };
    const sl::Cone half = sl::Cone::from_fov_degrees(180, 10);
    const Case cases[] = {
        {"ahead", {2, 0}, half, {7, 0}, 2, 0.75F},
        {"across the line ahead", {1, 0}, half, {4, 3}, 4, 0.99F},
        {"its centre beyond the range", {1, 0}, half, {12, 0}, 7, 0.75F},
        {"its centre on the edge", {1, 0}, half, {0, 5}, 3, 0.96F * 0.6F},
        {"its centre behind", {1, 0}, half, {-3, 4}, 4, 0.99F * 0.28F},
        {"all of it behind", {1, 0}, half, {-4, 3}, 3, 0},
        {"all of it out of range", {1, 0}, half, {12, 0}, 1, 0},
        {"around the eye", {1, 0}, half, {-1, 0}, 2, 1},
        {"centred on the eye", {1, 0}, half, {0, 0}, 2, 1},
        {"touching the near radius", {1, 0}, half.with_near_radius(5), {-7, 0}, 2, 0.75F},
        {"all round", {0, 0}, sl::Cone::from_fov_degrees(360, 10), {-7, 0}, 2, 0.75F},
        {"no forward", {0, 0}, half, {7, 0}, 2, 0},
        {"no angle", {1, 0}, sl::Cone::from_fov_degrees(0, 10), {7, 0}, 2, 0},
        {"a blind cone", {1, 0}, sl::Cone(), {0, 0}, 2, 0},
        {"a vast radius", {1, 0}, half, {1e-30F, 0}, 3e38F, 1},
        {"a negative radius", {1, 0}, half, {5, 0}, -1, 0},
        {"an infinite radius", {1, 0}, half, {5, 0}, sl::unlimited, 0},
        {"a NaN radius", {1, 0}, half, {5, 0}, not_a_number, 0},
    };
    for (const Case& c : cases) {
        float flat[1] = {-1}, upright[1] = {-1};
        const sl::VisibilityOptions options{.target_radius = c.radius};
        ASSERT_OK(sl::visibility(sl::Vec2{}, c.forward, c.cone, c.target, 1.0F, flat, options));
        ASSERT_OK(sl::visibility(sl::Vec3{}, {0, c.forward.y, c.forward.x}, c.cone,
                                 {0, c.target.y, c.target.x}, 1.0F, upright, options));
        EXPECT_FLOAT_EQ(flat[0], c.expected) << c.what;
        EXPECT_EQ(upright[0], flat[0]) << c.what;
    }
}

using support::product_of;

/// By angles, in doubles. It is 0 wherever either term is.
double sphere_visibility(sl::Vec3 forward, sl::Cone cone, double min_cosine, sl::Vec3 target, double radius) {
    const double distance = std::sqrt(product_of(target, target));
    if (distance <= radius)
        return 1;
    const double cosine = product_of(forward, target) / std::sqrt(product_of(forward, forward)) / distance;
    const double angle =
        std::max(0.0, std::acos(std::clamp(cosine, -1.0, 1.0)) - std::asin(radius / distance));
    const double reach = (distance - radius) / cone.range();
    return std::max(0.0, 1 - reach * reach) *
           std::max(0.0, (std::cos(angle) - min_cosine) / (1 - min_cosine));
}

TEST_ON_EVERY_BACKEND(VisibilityWithRadius, IsWithinItsBoundAtAnyScale) {
    support::Random random(7);
    const std::size_t n = support::scaled(20'000, 1000) + 3;
    std::vector<float> radius(n), out(n);
    const support::ScaledSights sights(n, random, [&](std::size_t i, sl::Vec3 centre, int size) {
        // Some have the eye on their surface.
        radius[i] = i % 7 == 0 ? static_cast<float>(std::sqrt(product_of(centre, centre)))
                               : random.positive(size - random.between(0, 4));
    });
    const sl::Vec3Buffer &forward = sights.forward, &target = sights.target;
    const sl::ConeBuffer& cones = sights.cones;
    sl::MaskBuffer seen(n);
    ASSERT_OK(sl::visibility(sl::Vec3{}, forward, cones, target, 1.0F, out, {.target_radius = radius}));
    ASSERT_OK(sl::in_cone(sl::Vec3{}, forward, cones, target, seen, {.target_radius = radius}));
    for (std::size_t i = 0; i < n; ++i) {
        const double c = sights.min_cosine[i], bound = 1e-6 + 1e-6 / (1 - c);
        const double slack = 1e-6 * std::sqrt(product_of(target[i], target[i]));
        const auto exact = [&](double with) {
            return seen[i] ? sphere_visibility(forward[i], cones[i], c, target[i], std::max(with, 0.0)) : 0;
        };
        ASSERT_GE(out[i], exact(radius[i] - slack) - bound) << i;
        ASSERT_LE(out[i], exact(radius[i] + slack) + bound) << i;
    }
    const auto partly = std::count_if(out.begin(), out.end(), [](float v) { return v > 0 && v < 1; });
    EXPECT_GT(static_cast<std::size_t>(partly), n / 4);
}

TEST(VisibilityWithRadius, NoPointOfADiscIsBetterSeenThanTheDisc) {
    support::Random random(8);
    constexpr std::size_t n = 64;
    sl::Vec2Buffer rim(n);
    for (std::size_t trial = 0; trial < support::scaled(2000, 200); ++trial) {
        const sl::Vec2 centre{random.symmetric(4), random.symmetric(4)};
        const float radius = random.positive(2), edge = random.one_in(2) ? 0.25F : 0;
        const sl::Cone cone = sl::Cone::from_fov_degrees(static_cast<float>(random.between(30, 360)), 14)
                                  .with_near_radius(static_cast<float>(random.below(3)));
        for (std::size_t i = 0; i < n; ++i) {
            const double angle = 6.283185307179586 * static_cast<double>(i) / n;
            rim.set(i, {static_cast<float>(centre.x + 0.999 * radius * std::cos(angle)),
                        static_cast<float>(centre.y + 0.999 * radius * std::sin(angle))});
        }
        float points[n], disc[1];
        ASSERT_OK(sl::visibility(sl::Vec2{}, {1, 0}, cone, rim, 1.0F, points, {edge}));
        ASSERT_OK(sl::visibility(sl::Vec2{}, {1, 0}, cone, centre, 1.0F, disc, {edge, radius}));
        ASSERT_GE(disc[0], *std::max_element(points, points + n) - 1e-4F) << trial;
    }
}

TEST_ON_EVERY_BACKEND(VisibilityWithRadius, AwkwardInputGivesAFractionAndNoRadiusThePointsBits) {
    support::Random random(9);
    const auto draw = [&] {
        return random.one_in(6) ? std::bit_cast<float>(random.awkward_bits()) : random.symmetric(2);
    };
    constexpr std::size_t n = 3001;
    sl::Vec3Buffer forward(n), target(n);
    sl::ConeBuffer cones(n);
    std::vector<float> radius(n), out(n);
    for (std::size_t i = 0; i < n; ++i) {
        for (sl::Vec3Buffer* buffer : {&forward, &target})
            buffer->set(i, {draw(), draw(), draw()});
        radius[i] = random.one_in(2) ? draw() : 0;
        const float fov = 45 * static_cast<float>(random.below(9));
        ASSERT_OK(cones.set(i, sl::Cone::from_fov_degrees(fov, random.one_in(2) ? 6 : sl::unlimited)));
    }
    sl::MaskBuffer seen(n);
    ASSERT_OK(sl::visibility(sl::Vec3{}, forward, cones, target, 1.0F, out, {0.25F, radius}));
    ASSERT_OK(sl::in_cone(sl::Vec3{}, forward, cones, target, seen, {.target_radius = radius}));
    for (std::size_t i = 0; i < n; ++i) {
        ASSERT_TRUE(!std::signbit(out[i]) && out[i] <= (seen[i] ? 1.0F : 0.0F)) << i << ": " << out[i];
        // One radius of 0 takes the kernel for points.
        float alone[1];
        ASSERT_OK(
            sl::visibility(sl::Vec3{}, forward[i], cones[i], target[i], 1.0F, alone, {0.25F, radius[i]}));
        ASSERT_EQ(support::canonical_bits(alone[0]), support::canonical_bits(out[i])) << i;
    }
}

} // namespace
