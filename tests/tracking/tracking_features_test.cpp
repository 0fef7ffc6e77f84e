// Cases with known answers: hearing, forgetting, faint targets, groups and walls.
#include "support/counting_allocator.hpp"
#include "support/harness.hpp"
#include "support/tracking_calls.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/sums.hpp>

#include <cfloat>
#include <cmath>
#include <numeric>

namespace {

constexpr std::uint64_t sentry = 1, thief = 2;
constexpr sl::Vec2 in_front{5, 0}, at_the_back{-5, 0};

/// A sentry at the origin faces +x, with 90 degrees and a range of 20.
struct Watch {
    void see(double seconds, sl::Vec2 position) {
        ASSERT_OK(tracker.update(observer, {.position = position},
                                 {.seconds = seconds,
                                  .observer_ids = {&sentry, 1},
                                  .target_ids = {&thief, 1},
                                  .visibility_factor = light},
                                 options));
    }

    [[nodiscard]] sl::Contact2 contact() const { return tracker.contact(sentry, thief).value(); }

    /// When the first alert comes, or 0 if none does in a minute.
    template <class Place>
    double time_to_alert(int rate, Place place_at) {
        for (int frame = 0; frame < 60 * rate; ++frame) {
            see(static_cast<double>(frame) / rate, place_at(frame));
            if (!tracker.alerted().empty())
                return static_cast<double>(frame) / rate;
        }
        return 0;
    }

    sl::Observers2 observer{.eye = {0, 0}, .forward = {1, 0}, .cone = sl::Cone::from_fov_degrees(90, 20)};
    sl::Tracker2 tracker = {};
    sl::TrackingOptions options = {};
    float light = 1;
};

TEST_ON_EVERY_BACKEND(TrackingCases, TheAlertDoesNotDependOnTheRate) {
    for (const int rate : {5, 10, 60, 240}) {
        Watch watch;
        const auto peeking = [&](int frame) {
            return frame != 0 && (frame - 1) / (rate / 5) % 2 == 0 ? sl::Vec2{0.5F, 0} : at_the_back;
        };
        EXPECT_NEAR(watch.time_to_alert(rate, peeking), 3.55, 0.26) << rate;
    }
}

TEST_ON_EVERY_BACKEND(TrackingCases, ATargetAtTheEyeGetsNoRayAndIsClear) {
    Watch watch;
    watch.options.occlusion = true;
    watch.see(0, {0, 0});
    EXPECT_EQ(watch.tracker.rays().size(), 0U);
    EXPECT_EQ(watch.tracker.gained().size(), 1U);
}

TEST(TrackingCases, AReusedIdStartsAfreshAfterForgetTarget) {
    Watch watch;
    watch.see(0, in_front);
    watch.see(2, in_front);
    ASSERT_OK(watch.tracker.forget_target(thief));
    EXPECT_TRUE(watch.contact().alert) << "a forget waits for the update";
    watch.see(2.2, in_front);
    EXPECT_TRUE(watch.tracker.lost().size() == 1 && watch.tracker.calmed().size() == 1 &&
                watch.tracker.forgotten().size() == 1);
    EXPECT_FALSE(watch.tracker.contact(sentry, thief));
    watch.see(2.4, in_front);
    EXPECT_TRUE(watch.tracker.gained().size() == 1 && !watch.contact().alert);
    EXPECT_FLOAT_EQ(watch.contact().awareness, 0.9375F * 0.2F) << "this update's fill, and nothing older";
    std::size_t alerts = 0;
    for (int seconds = 3; seconds < 9; ++seconds) {
        watch.see(seconds, in_front);
        alerts += watch.tracker.alerted().size();
    }
    EXPECT_EQ(alerts, 1U);
}

TEST(TrackingCases, AMemoryMovesWithTheOriginAndStaysFinite) {
    Watch watch;
    watch.see(0, in_front);
    watch.see(1, at_the_back);
    ASSERT_OK(watch.tracker.shift_origin({-1024, 0}));
    EXPECT_EQ(watch.tracker.shift_origin({1, NAN}), sl::Status::invalid_argument);
    EXPECT_EQ(watch.contact().last_seen_position.x, -1019);
    for (int i = 0; i < 2; ++i)
        ASSERT_OK(watch.tracker.shift_origin({FLT_MAX, 0}));
    EXPECT_EQ(watch.contact().last_seen_position.x, FLT_MAX);
}

TEST(TrackingCases, APairLostAndForgottenInOneUpdateSaysWhereItWas) {
    Watch watch;
    watch.see(0, in_front);
    watch.see(12, at_the_back);
    ASSERT_TRUE(watch.tracker.lost().size() == 1 && watch.tracker.forgotten().size() == 1);
    const sl::Contact2 last = watch.tracker.forgotten()[0].contact;
    EXPECT_TRUE(last.last_seen_position.x == 5 && last.last_seen_seconds == 0 && !last.seen);
}

TEST_ON_EVERY_BACKEND(TrackingCases, EdgeVisibilityNoticesSomeoneCloseAtTheEdge) {
    for (const auto& [edge, seconds] : {std::pair(0.5F, 2.03), std::pair(0.0F, 24.2)}) {
        Watch watch;
        watch.options.edge_visibility = edge;
        EXPECT_NEAR(watch.time_to_alert(60, [](int) { return sl::Vec2{1.43868F, 1.38932F}; }), seconds, 0.05);
    }
}

TEST_ON_EVERY_BACKEND(TrackingCases, PitchDarkHidesATargetOnlyWithMinVisibility) {
    for (const float least : {0.0F, 0.01F}) {
        Watch watch;
        watch.options.min_visibility = least;
        watch.light = 0;
        watch.see(0, in_front);
        EXPECT_EQ(watch.tracker.targets_of(0).size(), least > 0 ? 0U : 1U);
    }
}

TEST_ON_EVERY_BACKEND(TrackingCases, TwoConesAndFivePointsGiveOneGainedAndOneLost) {
    const std::vector<std::uint64_t> cone_ids(2, sentry), point_ids(5, thief);
    sl::ConeBuffer cones;
    ASSERT_OK(cones.push_back(sl::Cone::from_fov_degrees(30, 20)));
    ASSERT_OK(cones.push_back(sl::Cone::from_fov_degrees(120, 12)));
    const float factors[] = {1, 0.25F};
    sl::Vec2Buffer points(5);
    sl::Tracker2 tracker;
    std::size_t gained = 0, lost = 0, most_pairs = 0;
    for (int frame = 0; frame < 300; ++frame) {
        for (std::size_t i = 0; i < 5; ++i)
            points.set(i, {5, static_cast<float>(frame - 150) / 10 + static_cast<float>(i) / 4});
        ASSERT_OK(tracker.update({.eye = {0, 0}, .forward = {1, 0}, .cone = cones}, {.position = points},
                                 {.seconds = frame / 60.0,
                                  .observer_ids = cone_ids,
                                  .target_ids = point_ids,
                                  .grouped = true,
                                  .cone_factor = factors}));
        gained += tracker.gained().size();
        lost += tracker.lost().size();
        most_pairs = std::max(most_pairs, tracker.pair_count());
    }
    EXPECT_TRUE(gained == 1 && lost == 1 && most_pairs == 10);
}

// How long it takes is the benchmark's to show. Here, what has been superseded must leave nothing behind.
TEST(TrackingCases, FlickeringUnderUnlimitedMemoryLeavesNothingBehind) {
    support::CountingAllocator memory;
    Watch watch{.tracker = sl::Tracker2(memory.allocator()), .options = {.memory_seconds = sl::unlimited}};
    std::vector<std::uint64_t> ids(10);
    std::iota(ids.begin(), ids.end(), thief);
    const std::vector<float> radii(10);
    std::size_t bytes = 0, saved = 0;
    for (std::size_t frame = 0; frame < 2 * support::scaled(20'000, 200); ++frame) {
        ASSERT_OK(watch.tracker.update(watch.observer,
                                       {.position = frame % 2 == 0 ? in_front : at_the_back, .radius = radii},
                                       {static_cast<double>(frame), {&sentry, 1}, ids}, watch.options));
        if (frame == 9) {
            bytes = memory.live_bytes();
            saved = watch.tracker.saved_size();
        }
    }
    EXPECT_EQ(watch.tracker.contact_count(sentry), 10U);
    EXPECT_TRUE(memory.live_bytes() == bytes && watch.tracker.saved_size() == saved);
}

TEST(TrackingCases, ANoiseFromNobodyAlertsAndThenCalms) {
    Watch watch;
    const sl::Stimulus2 noises[] = {
        {sentry, 99, {1, 2}, 0.5F}, {sentry, 99, {3, 4}, sl::unlimited}, {77, 99, {}, 1}};
    ASSERT_OK(watch.tracker.stimulate(noises));
    EXPECT_FALSE(watch.tracker.contact(sentry, 99));
    watch.see(0, at_the_back);
    ASSERT_EQ(watch.tracker.alerted().size(), 1U);
    EXPECT_EQ(watch.tracker.alerted()[0].target_index, sl::no_index);
    EXPECT_EQ(watch.tracker.contact(sentry, 99).value().last_seen_position.x, 3);
    watch.see(1.5, at_the_back);
    EXPECT_TRUE(watch.tracker.calmed().empty());
    watch.see(2, at_the_back);
    EXPECT_EQ(watch.tracker.calmed().size(), 1U);
}

TEST(TrackingCases, OneBadStimulusQueuesNone) {
    sl::Tracker2 tracker;
    for (const sl::Stimulus2& bad :
         {sl::Stimulus2{1, 2, {}, -1}, {1, 2, {}, NAN}, {1, 2, {0, INFINITY}, 1}}) {
        const sl::Stimulus2 stimuli[] = {{1, 2, {}, 1}, bad};
        EXPECT_EQ(tracker.stimulate(stimuli), sl::Status::invalid_argument);
    }
    EXPECT_EQ(support::saved_bytes(tracker), support::saved_bytes(sl::Tracker2()));
}

TEST(TrackingCases, AnOccluderCountsInTheSameUpdateAndSavesTheRay) {
    bool shut = false;
    const auto door = [](void* context, const sl::RayBlock2& rays, sl::MaskSpan clear) {
        for (std::size_t i = 0; i < rays.size(); ++i)
            clear.set(i, !*static_cast<bool*>(context));
    };
    Watch watch;
    watch.observer.occluders = sl::Occluder2{door, &shut};
    watch.see(0, in_front);
    EXPECT_EQ(watch.tracker.gained().size(), 1U);
    shut = watch.options.occlusion = true;
    watch.see(1, {6, 0});
    EXPECT_TRUE(watch.tracker.lost().size() == 1 && watch.tracker.rays().size() == 0);
    EXPECT_EQ(watch.contact().last_seen_position.x, 5);
}

TEST(TrackingCases, TheSumsTakeTheSeenPairsAlone) {
    for (const float light : {0.0F, 1.0F}) {
        Watch watch{.options = {.min_visibility = 0.5F}, .light = light};
        watch.see(0, in_front);
        float count[] = {7};
        ASSERT_OK(sl::count_targets(watch.tracker, watch.observer.eye, {.position = in_front}, count));
        EXPECT_TRUE(watch.tracker.pair_count() == 1 && count[0] == light);
    }
}

TEST(TrackingCases, AnObserverLeftOutSeesNothingAndKeepsItsMemories) {
    Watch watch;
    watch.see(0, in_front);
    const sl::MaskBuffer nobody(1);
    watch.observer.where = nobody;
    watch.see(1, in_front);
    EXPECT_TRUE(watch.tracker.lost().size() == 1 && watch.tracker.pair_count() == 0 &&
                watch.tracker.forgotten().empty());
    EXPECT_EQ(watch.contact().last_seen_seconds, 0);
}

} // namespace
