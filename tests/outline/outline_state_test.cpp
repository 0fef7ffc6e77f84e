// What an outline refuses, and what it keeps.
#include "core/failed_with.hpp"
#include "outline/outline_levels.hpp"
#include "support/counting_allocator.hpp"

namespace outline_test {
namespace {

using support::invalid_for;
using support::mismatch_for;

const sl::Cone quarter = sl::Cone::from_fov_degrees(90, 4);

std::vector<float> contents_of(const sl::ViewOutline3& outline) {
    std::vector<float> all;
    for (std::size_t i = 0; i < outline.observer_count(); ++i) {
        all.push_back(static_cast<float>(outline.points_of(i).size()));
        for (const sl::Vec3 p : outline.points_of(i))
            all.insert(all.end(), {p.x, p.y, p.z});
    }
    return all;
}

TEST(OutlineState, EachRefusalNamesItsCauseAndKeepsTheResult) {
    sl::ViewOutline3 outline;
    const sl::Vec3 eye{}, ahead{1, 0, 0};
    ASSERT_OK(outline.update(eye, ahead, quarter, {}));
    const std::vector<float> before = contents_of(outline);

    const sl::Vec3Buffer two(2), three(3);
    const std::uint32_t bits[3] = {};
    EXPECT_TRUE(mismatch_for(outline.update(two, three, quarter, {}), "forward"));
    EXPECT_TRUE(mismatch_for(outline.update(two, ahead, quarter, {}, {.sees_through = bits}),
                             "options.sees_through"));
    EXPECT_TRUE(mismatch_for(outline.update(two, ahead, quarter, {}, {.up = three}), "options.up"));
    EXPECT_TRUE(
        invalid_for(outline.update(sl::Vec3View(nullptr, nullptr, nullptr, 2), ahead, quarter, {}), "eye"));
    EXPECT_TRUE(invalid_for(outline.update(eye, ahead, sl::Cone::from_fov_degrees(400, 1), {}), "cone is"));
    for (const float tolerance : {-1.0F, not_a_number})
        EXPECT_TRUE(invalid_for(outline.update(eye, ahead, quarter, {}, {.tolerance = tolerance}),
                                "options.tolerance is negative"));
    EXPECT_TRUE(invalid_for(outline.update(eye, ahead, quarter, {}, {.tolerance = 0x1.fp-15F}),
                            "options.tolerance is under"));
    for (const float range : {sl::unlimited, std::numeric_limits<float>::max()}) {
        sl::ConeBuffer cones(2);
        ASSERT_OK(cones.set(1, sl::Cone::from_fov_degrees(90, range)));
        EXPECT_TRUE(invalid_for(outline.update(eye, ahead, cones[1], {}), "cone has an unlimited"));
        EXPECT_TRUE(invalid_for(outline.update(eye, ahead, cones, {}), "cone has an unlimited", 1));
    }

    const std::uint8_t solid[] = {1};
    sl::TileOccluder y_up, z_up;
    ASSERT_OK(y_up.set({.width = 1, .height = 1}, solid));
    ASSERT_OK(z_up.set({.width = 1, .height = 1, .up = sl::UpAxis::z}, solid));
    const sl::Occluder3 callback{
        [](void* /*context*/, const sl::RayBlock3& /*rays*/, sl::MaskSpan /*clear*/) {}};
    EXPECT_TRUE(
        invalid_for(outline.update(eye, ahead, quarter, {y_up, callback}), "occluders holds a callback", 1));
    EXPECT_TRUE(invalid_for(outline.update(eye, ahead, quarter, {y_up, z_up}), "occluders holds walls", 1));
    EXPECT_TRUE(
        invalid_for(outline.update(eye, ahead, quarter, sl::Occluder3{}), "an entry of occluders", 0));
    EXPECT_EQ(contents_of(outline), before);
    EXPECT_OK(outline.update(eye, ahead, sl::Cone::from_fov_degrees(1, 4), {}, {.tolerance = 0x1p-14F}));
}

TEST(OutlineState, AnObserverThatSeesNothingIsEmptyAndSpoilsNoOther) {
    sl::ViewOutline3 outline;
    EXPECT_EQ(outline.observer_count(), 0U);
    EXPECT_TRUE(outline.points_of(0).empty());
    constexpr std::size_t count = 10;
    sl::Vec3Buffer eye(count), forward(count), up(count);
    sl::ConeBuffer cone(count);
    for (std::size_t i = 0; i < count; ++i) {
        forward.set(i, {1, 0, 0});
        up.set(i, {0, 1, 0});
        ASSERT_OK(cone.set(i, sl::Cone::from_fov_degrees(360, 4)));
    }
    eye.set(0, {0, not_a_number, 0});
    eye.set(1, {sl::unlimited, 0, 0});
    forward.set(2, {1, 0, not_a_number});
    forward.set(3, {-sl::unlimited, 0, 0});
    up.set(4, {0, sl::unlimited, 0});
    up.set(5, {});
    ASSERT_OK(cone.set(6, sl::Cone()));
    ASSERT_OK(cone.set(7, sl::Cone::from_fov_degrees(360, 0)));
    eye.set(8, {3e38F, 0, 0});
    ASSERT_OK(cone.set(8, sl::Cone::from_fov_degrees(360, 3e38F)));
    ASSERT_OK(outline.update(eye, forward, cone, {}, {.up = up}));
    ASSERT_EQ(outline.observer_count(), count);
    for (std::size_t i = 0; i <= count; ++i)
        EXPECT_EQ(outline.points_of(i).empty(), i != 9) << i;
    ASSERT_OK(outline.update(sl::Vec3View(), {1, 0, 0}, quarter, {}));
    EXPECT_EQ(outline.observer_count(), 0U);
}

TEST(OutlineState, EachFailedAllocationKeepsTheResultAndASteadyLoadNeedsNone) {
    support::Random random(4);
    const Level<3> level(random, sl::UpAxis::y);
    const Watchers<3> watchers(random, sl::UpAxis::y, 4);
    const auto update = [&](sl::ViewOutline3& outline) {
        return outline.update(watchers.eye, watchers.forward, watchers.cone, level.tiles,
                              {.tolerance = 0.25F});
    };
    sl::ViewOutline3 plain;
    ASSERT_OK(update(plain));
    for (const bool used : {false, true}) {
        std::size_t grants = 0;
        for (sl::Status status = sl::Status::out_of_memory; status != sl::Status::ok; ++grants) {
            support::CountingAllocator memory;
            sl::ViewOutline3 outline(memory.allocator());
            if (used) {
                ASSERT_OK(outline.update({0, 0, 0}, {1, 0, 0}, quarter, {}, {.tolerance = 1}));
            }
            const std::vector<float> before = contents_of(outline);
            memory.fail_after(grants);
            if (status = update(outline); status != sl::Status::ok) {
                support::expect_refusal(status, sl::Status::out_of_memory, "allocator");
                EXPECT_EQ(contents_of(outline), before);
            }
            memory.fail_after(support::CountingAllocator::never);
            ASSERT_OK(update(outline));
            ASSERT_OK(update(outline));
            memory.fail_after(0);
            ASSERT_OK(update(outline));
            EXPECT_EQ(contents_of(outline), contents_of(plain));
        }
        EXPECT_GT(grants, 4U);
    }
}

} // namespace
} // namespace outline_test
