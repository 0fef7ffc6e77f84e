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

TEST_ON_EVERY_BACKEND(Visibility, KnownAnswers) {
    struct Case {
        const char* what;
        sl::Vec2 forward;
        sl::Cone cone;
        sl::Vec2 target;
        float factor, expected;
    };
    const sl::Cone half = sl::Cone::from_fov_degrees(180, 10);
    const Case cases[] = {
        {"at the eye", {1, 0}, half, {0, 0}, 1, 1},
        {"half way", {3, 0}, half, {5, 0}, 1, 0.75F},
        {"off to one side", {1, 0}, half, {3, 4}, 1, 0.45F},
        {"in shadow", {1, 0}, half, {5, 0}, 0.5F, 0.375F},
        {"at the range", {1, 0}, half, {10, 0}, 1, 0},
        {"on the edge", {1, 0}, half, {0, 5}, 1, 0},
        {"behind", {1, 0}, half, {-1, 0}, 1, 0},
        {"behind but near", {1, 0}, half.with_near_radius(5), {-5, 0}, 1, 0.75F},
        {"all round", {0, 0}, sl::Cone::from_fov_degrees(360, 10), {-5, 0}, 1, 0.75F},
        {"no range limit", {1, 0}, sl::Cone::from_fov_degrees(90), {3e38F, 0}, 1, 1},
        {"no range", {1, 0}, sl::Cone::from_fov_degrees(90, 0), {0, 0}, 1, 1},
        {"no angle", {1, 0}, sl::Cone::from_fov_degrees(0, 10), {5, 0}, 1, 0},
        {"a blind cone", {1, 0}, sl::Cone(), {0, 0}, 1, 0},
        {"no forward", {0, 0}, half, {5, 0}, 1, 0},
        {"a large factor", {1, 0}, half, {5, 0}, sl::unlimited, 0.75F},
        {"a negative factor", {1, 0}, half, {5, 0}, -1, 0},
        {"a NaN factor", {1, 0}, half, {5, 0}, not_a_number, 0},
        {"a NaN target", {1, 0}, half, {not_a_number, 0}, 1, 0},
    };
    for (const Case& c : cases) {
        float flat[1] = {-1}, upright[1] = {-1};
        ASSERT_OK(sl::visibility(sl::Vec2{}, c.forward, c.cone, c.target, c.factor, flat));
        ASSERT_OK(sl::visibility(sl::Vec3{}, {0, c.forward.y, c.forward.x}, c.cone,
                                 {0, c.target.y, c.target.x}, c.factor, upright));
        EXPECT_FLOAT_EQ(flat[0], c.expected) << c.what;
        EXPECT_EQ(upright[0], flat[0]) << c.what;
    }
}

TEST_ON_EVERY_BACKEND(Visibility, EdgeVisibilityIsAFloorUnderTheAngleTermAlone) {
    struct Case {
        const char* what;
        sl::Vec2 target;
        float factor, edge, expected;
    };
    // At (3, 4) the distance term is 0.75 and the angle term 0.6.
    const Case cases[] = {
        {"no floor", {3, 4}, 1, 0, 0.45F},
        {"a floor below the term", {3, 4}, 1, 0.5F, 0.45F},
        {"a floor above the term", {3, 4}, 1, 0.8F, 0.6F},
        {"in shadow", {3, 4}, 0.5F, 0.8F, 0.3F},
        {"straight ahead", {5, 0}, 1, 0.5F, 0.75F},
        {"just inside the edge", {1e-5F, 5}, 1, 0.5F, 0.375F},
        {"on the edge", {0, 5}, 1, 0.5F, 0},
        {"behind", {-3, 4}, 1, 1, 0},
        {"at the range", {6, 8}, 1, 1, 0},
        {"a large floor", {3, 4}, 1, sl::unlimited, 0.75F},
        {"a negative floor", {3, 4}, 1, -1, 0.45F},
        {"a NaN floor", {3, 4}, 1, not_a_number, 0.45F},
        {"a NaN target", {not_a_number, 4}, 1, 1, 0},
    };
    const sl::Cone half = sl::Cone::from_fov_degrees(180, 10);
    // Three rounds of the cases fill whole registers and leave a tail.
    constexpr std::size_t n = 3 * std::size(cases);
    sl::Vec2Buffer flat_target(n);
    sl::Vec3Buffer upright_target(n);
    std::vector<float> factor(n), edge(n), flat(n, -1), upright(n, -1);
    for (std::size_t i = 0; i < n; ++i) {
        const Case& c = cases[i % std::size(cases)];
        flat_target.set(i, c.target);
        upright_target.set(i, {0, c.target.y, c.target.x});
        factor[i] = c.factor;
        edge[i] = c.edge;
    }
    ASSERT_OK(sl::visibility(sl::Vec2{}, {1, 0}, half, flat_target, factor, flat, {.edge_visibility = edge}));
    ASSERT_OK(sl::visibility(sl::Vec3{}, {0, 0, 1}, half, upright_target, factor, upright,
                             {.edge_visibility = edge}));
    for (std::size_t i = 0; i < n; ++i) {
        const Case& c = cases[i % std::size(cases)];
        float alone[1] = {-1};
        ASSERT_OK(
            sl::visibility(sl::Vec2{}, {1, 0}, half, c.target, c.factor, alone, {.edge_visibility = c.edge}));
        EXPECT_FLOAT_EQ(flat[i], c.expected) << c.what;
        EXPECT_EQ(upright[i], flat[i]) << c.what;
        EXPECT_EQ(alone[0], flat[i]) << c.what;
    }
}

TEST(Visibility, ChecksTheEdgeVisibilityArrayAndMayOverwriteIt) {
    const sl::Cone half = sl::Cone::from_fov_degrees(180);
    std::vector<float> values(5, 2.0F);
    const std::span<float> out = std::span(values).first(4);
    const auto call = [&](std::span<float> edge) {
        return sl::visibility(sl::Vec2{}, {1, 0}, half, {3, 4}, 1.0F, out, {.edge_visibility = edge});
    };
    EXPECT_EQ(call(values), sl::Status::size_mismatch);
    EXPECT_EQ(call(std::span(values).last(4)), sl::Status::overlap);
    EXPECT_EQ(values, std::vector<float>(5, 2.0F));
    EXPECT_OK(call(out));
    EXPECT_EQ(values, (std::vector<float>{1, 1, 1, 1, 2}));
}

TEST_ON_EVERY_BACKEND(Visibility, IsWithinItsBoundAtAnyScale) {
    support::Random random(5);
    const std::size_t n = support::scaled(20'000, 1000) + 3;
    std::vector<float> factor(n), out(n);
    const support::ScaledSights sights(
        n, random, [&](std::size_t i, sl::Vec3 /*target*/, int /*size*/) { factor[i] = random.positive(0); });
    const auto& [forward, target, cones, min_cosine] = sights;
    ASSERT_OK(sl::visibility(sl::Vec3{}, forward, cones, target, factor, out));
    for (std::size_t i = 0; i < n; ++i) {
        const double squared = support::product_of(target[i], target[i]), range = cones[i].range(),
                     c = min_cosine[i];
        const double cosine = support::product_of(forward[i], target[i]) /
                              std::sqrt(support::product_of(forward[i], forward[i]) * squared);
        const double exact =
            std::max(0.0, 1 - squared / range / range) * std::max(0.0, (cosine - c) / (1 - c));
        ASSERT_NEAR(out[i], exact * factor[i], 1e-6 + 1e-6 / (1 - c)) << i;
    }
    EXPECT_GT(static_cast<std::size_t>(std::count_if(out.begin(), out.end(), [](float v) { return v > 0; })),
              n / 4);
}

TEST_ON_EVERY_BACKEND(Visibility, AwkwardInputGivesAFractionThatNeighboursCannotChange) {
    support::Random random(6);
    const auto draw = [&] {
        return random.one_in(6) ? std::bit_cast<float>(random.awkward_bits()) : random.symmetric(2);
    };
    constexpr std::size_t n = 3001;
    sl::Vec2Buffer eye(n), forward(n), target(n);
    sl::ConeBuffer cones(n);
    std::vector<float> factor(n), out(n);
    for (std::size_t i = 0; i < n; ++i) {
        for (sl::Vec2Buffer* buffer : {&eye, &forward, &target})
            buffer->set(i, {draw(), draw()});
        factor[i] = draw();
        const float fov = 45 * static_cast<float>(random.below(9));
        ASSERT_OK(cones.set(i, sl::Cone::from_fov_degrees(fov, random.one_in(2) ? 6 : sl::unlimited)));
    }
    sl::MaskBuffer seen(n);
    ASSERT_OK(sl::visibility(eye, forward, cones, target, factor, out));
    ASSERT_OK(sl::in_cone(eye, forward, cones, target, seen));
    for (std::size_t i = 0; i < n; ++i) {
        ASSERT_TRUE(!std::signbit(out[i]) && out[i] <= (seen[i] ? 1.0F : 0.0F)) << i << ": " << out[i];
        float alone[1];
        ASSERT_OK(sl::visibility(eye[i], forward[i], cones[i], target[i], factor[i], alone));
        ASSERT_EQ(support::canonical_bits(alone[0]), support::canonical_bits(out[i])) << i;
    }
}

TEST(Visibility, ChecksItsArgumentsAndMayOverwriteTheFactor) {
    const sl::Vec2Buffer target(4);
    const sl::Cone cone = sl::Cone::from_fov_degrees(90);
    std::vector<float> values(5, 2.0F);
    const std::span<float> out = std::span(values).first(4);
    const auto call = [&](sl::Cone with, std::span<float> factor) {
        return sl::visibility({0, 0}, {1, 0}, with, target, factor, out);
    };
    EXPECT_EQ(call(cone, values), sl::Status::size_mismatch);
    EXPECT_EQ(call(cone, std::span(values).last(4)), sl::Status::overlap);
    EXPECT_EQ(call(sl::Cone::from_fov_degrees(-1), out), sl::Status::invalid_argument);
    EXPECT_EQ(values, std::vector<float>(5, 2.0F));
    EXPECT_OK(call(cone, out));
    EXPECT_EQ(values, (std::vector<float>{1, 1, 1, 1, 2}));
}

} // namespace
