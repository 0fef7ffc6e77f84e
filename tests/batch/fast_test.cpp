// The calls of `sightlane::fast` that have loops of their own.
#include "support/harness.hpp"
#include "support/judge.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/fast.hpp>

#include <cmath>

namespace {

TEST_ON_EVERY_BACKEND(Fast, OneEyeAndManyEyesMeetTheBoundAtTheEdgesOfTheCone) {
    constexpr unsigned single_eye = 0b0111, single_target = 0b1100;
    support::Random random(1);
    std::size_t decided[2] = {};
    for (std::size_t round = 0; round < support::scaled(2000, 200); ++round) {
        const table::Kernel& kernel =
            table::kernel_named(round % 2 == 0 ? "fast::in_cone 2D" : "fast::in_cone 3D");
        table::Batch batch = draw(kernel, 1 + random.below(200), table::any_diet(random), random,
                                  random.one_in(2) ? single_eye : single_target);
        move_to_edges(batch, random);
        const table::Results results = run(batch);
        for (std::size_t i = 0; i < batch.size; ++i) {
            const table::Trial trial = trial_of(batch, results, i);
            const table::Verdict verdict = judge(kernel, trial);
            ASSERT_LE(verdict.error, 1) << verdict.what << ": " << describe(kernel, trial);
            decided[trial.bit] += verdict.decided ? 1 : 0;
        }
    }
    EXPECT_GT(decided[0], 500U);
    EXPECT_GT(decided[1], 500U);
}

/// How many of 70 equal eyes at the origin see the target, and how many of 70 equal targets one eye sees.
std::size_t count_sightings(sl::Vec2 forward, sl::Cone cone, sl::Vec2 target) {
    constexpr std::size_t count = 70;
    sl::Vec2Buffer eyes(count), forwards(count), targets(count);
    for (std::size_t i = 0; i < count; ++i) {
        forwards.set(i, forward);
        targets.set(i, target);
    }
    sl::MaskBuffer seeing(count), seen(count);
    EXPECT_OK(sl::fast::in_cone(eyes, forwards, cone, target, seeing));
    EXPECT_OK(sl::fast::in_cone({0, 0}, forward, cone, targets, seen));
    return seeing.count() + seen.count();
}

TEST_ON_EVERY_BACKEND(Fast, TheRadiiOfAConeHoldWhateverTheForward) {
    for (const float degrees : {0.0F, 90.0F, 180.0F, 270.0F, 360.0F}) {
        const sl::Cone cone = sl::Cone::from_fov_degrees(degrees, 10).with_near_radius(2);
        for (const float x : {0.0F, 0.1F, 1.0F, -7.0F, 3e38F, sl::unlimited, not_a_number, -not_a_number}) {
            SCOPED_TRACE(testing::Message() << degrees << " degrees, forward " << x);
            EXPECT_EQ(count_sightings({x, 0}, cone, {0, 0}), 140U);
            EXPECT_EQ(count_sightings({x, 0}, cone, {-1, 1}), 140U);
            EXPECT_EQ(count_sightings({x, 0}, cone, {11, 0}), 0U);
        }
        EXPECT_EQ(count_sightings({0, 0}, cone, {5, 0}), degrees == 360 ? 140U : 0U) << degrees;
        for (const float x : {sl::unlimited, -sl::unlimited, not_a_number, -not_a_number})
            EXPECT_EQ(count_sightings({1, 0}, sl::Cone::from_fov_degrees(degrees), {x, 0}), 0U) << degrees;
    }
    EXPECT_EQ(count_sightings({1, 0}, sl::Cone(), {0, 0}), 0U);
}

TEST_ON_EVERY_BACKEND(Fast, MoversLandExactlyHoweverRareTheLandings) {
    constexpr std::size_t count = 2013;
    constexpr sl::Vec2 goal{0.1F, 0.7F};
    for (const std::size_t apart : {1U, 9U, 200U, 601U, 2012U})
        for (const bool one_goal : {false, true}) {
            sl::Vec2Buffer position(count), goals(count);
            const auto lands = [apart](std::size_t i) { return (i + 1) % apart == 0; };
            for (std::size_t i = 0; i < count; ++i) {
                position.set(i, {lands(i) ? -3.3F : 50.0F, goal.y});
                goals.set(i, goal);
            }
            ASSERT_OK(sl::fast::move_towards(position, one_goal ? sl::Vec2In(goal) : sl::Vec2In(goals), 5.0F,
                                             position));
            for (std::size_t i = 0; i < count; ++i)
                ASSERT_NEAR(position[i].x, lands(i) ? goal.x : 45.0F, lands(i) ? 0 : 4e-5)
                    << i << ", with landings " << apart << " apart";
        }
}

} // namespace
