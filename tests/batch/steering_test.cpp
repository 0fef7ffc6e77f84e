// Steering over many frames, where small errors could add up.
#include "support/harness.hpp"
#include "support/oracle_maths.hpp"
#include "support/random.hpp"

#include <sightlane/sightlane.hpp>

namespace {

using table::Value;

Value value(sl::Vec2 v) { return {v.x, v.y}; }
Value value(sl::Vec3 v) { return {v.x, v.y, v.z}; }

template <int D>
sl::VecBuffer<D> random_vectors(std::size_t count, int exponent, support::Random& random) {
    sl::VecBuffer<D> vectors(count);
    for (int axis = 0; axis < D; ++axis)
        for (std::size_t i = 0; i < count; ++i)
            sl::VecSpan<D>(vectors).arrays()[axis][i] = random.symmetric(exponent);
    return vectors;
}

TEST_ON_EVERY_BACKEND(Steering, AWalkArrivesOnStep108AndStays) {
    sl::Vec2Buffer position;
    position.push_back({4, 4});
    sl::MaskBuffer arrived(1);
    for (int step = 1; step <= 120; ++step) {
        ASSERT_OK(sl::move_towards(position, {9, 6}, 3.0F / 60.0F, position, {.arrived = arrived}));
        ASSERT_EQ(arrived[0], step >= 108) << "step " << step;
        ASSERT_EQ((value(position[0]) == Value{9, 6}), step >= 108) << "step " << step;
    }
}

TEST_ON_EVERY_BACKEND(Steering, AStepOfTheReportedDistanceArrives) {
    support::Random random(1);
    const std::size_t count = support::scaled(4000, 50);
    for (const int exponent : {-100, -20, 0, 12, 30, 100}) {
        const sl::Vec3Buffer from = random_vectors<3>(count, exponent, random);
        const sl::Vec3Buffer to = random_vectors<3>(count, exponent, random);
        sl::Vec3Buffer out(count);
        sl::FloatBuffer distance(count);
        sl::MaskBuffer arrived(count);
        ASSERT_OK(sl::distance(from, to, distance));
        ASSERT_OK(sl::move_towards(from, to, distance, out, {.arrived = arrived}));
        EXPECT_EQ(arrived.count(), count) << "at 2^" << exponent;
    }
}

TEST_ON_EVERY_BACKEND(Steering, AWalkerFiresAGateOnce) {
    support::Random random(2);
    constexpr std::size_t count = 100;
    const sl::Gate3 gate{.center = {0.1F, 0.2F, 0.3F}, .forward = {1.0F, 0.3F, -0.2F}};
    sl::Vec3Buffer position = random_vectors<3>(count, 2, random), previous;
    ASSERT_OK(sl::add(position, {-20, 0, 0}, position));
    std::vector<int> fired(count);
    sl::MaskBuffer crossed(count);
    // Stops at the gate's very centre on the way out, then walks back through it.
    for (const sl::Vec3 goal : {gate.center.value(), sl::Vec3{20, 1, 2}, sl::Vec3{-20, 0, 0}}) {
        for (int frame = 0; frame < 60; ++frame) {
            previous = position;
            ASSERT_OK(sl::move_towards(position, goal, 0.7F, position));
            ASSERT_OK(sl::crossed_gate(previous, position, gate, crossed));
            for (const std::size_t i : crossed)
                ++fired[i];
        }
    }
    EXPECT_EQ(fired, std::vector<int>(count, 1));
}

template <int D>
void expect_unit_vectors_stay_unit() {
    support::Random random(3);
    constexpr std::size_t count = 16;
    const sl::VecBuffer<D> goals = random_vectors<D>(1024 + count, 0, random);
    sl::VecBuffer<D> forward = random_vectors<D>(count, 0, random);
    ASSERT_OK(sl::normalize(forward, forward));
    sl::FloatBuffer turn;
    for (std::size_t i = 0; i < count; ++i)
        turn.push_back(random.positive(1 - static_cast<int>(i)));

    double worst = 0;
    for (std::size_t call = 0; call < support::scaled(100'000, 1000); ++call) {
        ASSERT_OK(sl::rotate_towards(forward, goals.subspan(call / 3 % 1024, count), turn, forward));
        if (call % 100 == 99)
            for (std::size_t i = 0; i < count; ++i)
                worst = std::max(std::abs(norm(value(forward[i])) - 1), worst);
    }
    EXPECT_LE(worst, 5e-7);
}

TEST_ON_EVERY_BACKEND(Steering, UnitVectorsStayUnitOver100000Turns) {
    expect_unit_vectors_stay_unit<2>();
    expect_unit_vectors_stay_unit<3>();
}

template <int D>
void expect_a_turn_to_settle() {
    support::Random random(4);
    const std::size_t count = support::scaled(400, 20);
    const sl::VecBuffer<D> goal = random_vectors<D>(count, 5, random);
    sl::VecBuffer<D> v = random_vectors<D>(count, 2, random);
    ASSERT_OK(sl::scale(goal.subspan(0, count / 4), -0.3F, v.subspan(0, count / 4)));
    for (int frame = 0; frame < 33; ++frame) // Pi takes 32 turns of 0.1.
        ASSERT_OK(sl::rotate_towards(v, goal, 0.1F, v));
    const sl::VecBuffer<D> settled = v;
    ASSERT_OK(sl::rotate_towards(v, goal, 0.1F, v));
    for (std::size_t i = 0; i < count; ++i) {
        ASSERT_LE(angle(value(v[i]), value(goal[i])), 2e-6) << i;
        ASSERT_TRUE(value(v[i]) == value(settled[i])) << i;
    }
}

TEST_ON_EVERY_BACKEND(Steering, ATurnArrivesAndThenStopsChanging) {
    expect_a_turn_to_settle<2>();
    expect_a_turn_to_settle<3>();
}

TEST_ON_EVERY_BACKEND(Steering, AnOppositeGoalTurnsAboutPlusYByDefault) {
    sl::Vec3Buffer out(1);
    ASSERT_OK(sl::rotate_towards({1, 0, 0}, {-1, 0, 0}, 0.5F, out));
    EXPECT_EQ(out[0].y, 0.0F);
    EXPECT_NEAR(out[0].z, -0.4794255, 2e-6);
    ASSERT_OK(sl::rotate_towards({0, 1, 0}, {0, -1, 0}, 0.5F, out));
    EXPECT_NEAR(out[0].y, 0.8775826, 2e-6);
    EXPECT_NEAR(norm(value(out[0])), 1, 1e-6);
}

TEST_ON_EVERY_BACKEND(Dot, DistributesWithinRounding) {
    support::Random random(5);
    constexpr std::size_t count = 500;
    const sl::Vec3Buffer a = random_vectors<3>(count, 3, random), b = random_vectors<3>(count, 3, random),
                         c = random_vectors<3>(count, 3, random);
    sl::Vec3Buffer sum(count);
    sl::FloatBuffer with_b(count), with_c(count), with_sum(count);
    ASSERT_OK(sl::add(b, c, sum));
    ASSERT_OK(sl::dot(a, b, with_b));
    ASSERT_OK(sl::dot(a, c, with_c));
    ASSERT_OK(sl::dot(a, sum, with_sum));
    for (std::size_t i = 0; i < count; ++i)
        ASSERT_NEAR(with_sum[i], double{with_b[i]} + with_c[i],
                    4.6e-7 * norm(value(a[i])) * (norm(value(b[i])) + norm(value(c[i]))));
}

} // namespace
