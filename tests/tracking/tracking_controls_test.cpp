// `hold`, `lose_after_seconds` and `age_seconds`, as a game uses them.
#include "support/harness.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tracking.hpp>

#include <limits>

namespace {

/// Guards 1 and 2 stand at x = 0 and x = 100 and face +x, and the player is 9. Each update takes 1/60 s.
struct Patrol {
    Patrol() {
        eyes.set(1, {100, 0});
        hold.resize(2);
    }

    [[nodiscard]] double now() const { return tick / 60.0; }

    void see(sl::Vec2 player) {
        ASSERT_OK(tracker.update(
            {.eye = eyes,
             .forward = sl::Vec2{1, 0},
             .cone = sl::Cone::from_fov_degrees(90, 20),
             .where = awake},
            {.position = player},
            {.seconds = now(), .observer_ids = guards, .target_ids = {&player_id, 1}, .hold = hold},
            options));
        gains += tracker.gained().size();
        losses += tracker.lost().size();
        ++tick;
    }

    void see_for(int updates, sl::Vec2 player) {
        for (int i = 0; i < updates; ++i)
            see(player);
    }

    /// Before the update, as the manual advises.
    void radio(std::uint64_t from, std::uint64_t to) {
        if (const auto known = tracker.contact(from, player_id)) {
            const sl::Stimulus2 call{to, player_id, known->last_seen_position, 0,
                                     static_cast<float>(now() - known->last_seen_seconds)};
            ASSERT_OK(tracker.stimulate({&call, 1}));
        }
    }

    [[nodiscard]] sl::Contact2 contact(std::uint64_t guard = 1) const {
        return tracker.contact(guard, player_id).value();
    }

    const std::uint64_t guards[2] = {1, 2};
    std::uint64_t player_id = 9;
    sl::Vec2Buffer eyes{2};
    sl::MaskBuffer hold;
    std::optional<sl::MaskView> awake;
    sl::TrackingOptions options;
    sl::Tracker2 tracker;
    int tick = 0;
    std::size_t gains = 0, losses = 0;
};

constexpr sl::Vec2 two_ahead{2, 0}, out_of_sight{-50, 0};

TEST(TrackingHold, AGuardWhoLooksInEveryFourthFrameGainsOnceAndAlertsInASecond) {
    Patrol patrol;
    double alerted_at = 0;
    while (patrol.tick < 60 * 60) {
        patrol.hold.set(0, patrol.tick % 4 != 0);
        patrol.see(two_ahead);
        if (!patrol.tracker.alerted().empty())
            alerted_at = patrol.now();
    }
    EXPECT_EQ(patrol.gains, 1U);
    EXPECT_EQ(patrol.losses, 0U);
    EXPECT_NEAR(alerted_at, 1.0, 0.05);
}

TEST(TrackingHold, AHeldGuardLearnsNothingOfWhereTheTargetGoes) {
    Patrol patrol;
    patrol.see_for(3, two_ahead);
    const sl::Contact2 looked = patrol.contact();
    patrol.hold.set(0, true);
    patrol.see({10, 5});
    patrol.see({std::numeric_limits<float>::quiet_NaN(), 0});
    const sl::Contact2 held = patrol.contact();
    EXPECT_TRUE(held.seen && held.visibility == looked.visibility && held.awareness > looked.awareness);
    EXPECT_TRUE(held.last_seen_position.x == 2 && held.last_seen_seconds == looked.last_seen_seconds);

    patrol.hold.set(0, false);
    patrol.see(out_of_sight);
    EXPECT_EQ(patrol.losses, 1U);
    EXPECT_TRUE(patrol.contact().last_seen_position.x == 2 &&
                patrol.contact().last_seen_seconds == looked.last_seen_seconds);
}

TEST(TrackingHold, WhereAForgetAndADespawnEndAHeldPair) {
    const std::uint64_t nobody = 0;
    for (int way = 0; way < 3; ++way) {
        Patrol patrol;
        patrol.see(two_ahead);
        patrol.hold.set(0, true);
        if (way == 0)
            patrol.awake = sl::MaskView(&nobody, 2);
        if (way == 1) {
            ASSERT_OK(patrol.tracker.forget(1, 9));
        }
        if (way == 2)
            patrol.player_id = 10;
        patrol.see_for(2, two_ahead);
        EXPECT_TRUE(patrol.gains == 1 && patrol.losses == 1 && patrol.tracker.pair_count() == 0) << way;
    }
}

TEST(TrackingHold, AHeldGuardCastsNoRay) {
    Patrol patrol;
    patrol.options.occlusion = true;
    patrol.see(two_ahead);
    EXPECT_EQ(patrol.tracker.rays().size(), 1U);
    patrol.hold.set(0, true);
    patrol.see(two_ahead);
    EXPECT_TRUE(patrol.tracker.rays().size() == 0 && patrol.tracker.pair_count() == 1);
}

TEST(TrackingLoseAfter, ATargetThatHidesBrieflyGivesNoEventAndNoPosition) {
    Patrol patrol;
    patrol.options.lose_after_seconds = 0.5F;
    patrol.see(two_ahead);
    patrol.see_for(12, out_of_sight);
    EXPECT_TRUE(!patrol.contact().seen && patrol.contact().last_seen_position.x == 2 &&
                patrol.tracker.targets_of(0).empty());
    patrol.see_for(60, two_ahead);
    EXPECT_TRUE(patrol.contact().seen && patrol.gains == 1 && patrol.losses == 0);
}

TEST(TrackingLoseAfter, ALossWaitsThatLongWhateverIsHeard) {
    Patrol patrol;
    patrol.options.lose_after_seconds = 0.5F;
    patrol.see(two_ahead);
    const sl::Stimulus2 step{1, 9, {}, 0};
    while (patrol.losses == 0 && patrol.tick < 100) {
        ASSERT_OK(patrol.tracker.stimulate({&step, 1}));
        patrol.see(out_of_sight);
    }
    EXPECT_NEAR(patrol.now(), 0.54, 0.02);
    patrol.see(two_ahead);
    EXPECT_EQ(patrol.gains, 2U);
}

TEST(TrackingLoseAfter, ATargetThatIsSeenAgainTooLateIsLostAndGainedInOneUpdate) {
    Patrol patrol;
    patrol.options.lose_after_seconds = 0.5F;
    patrol.see(two_ahead);
    patrol.see(out_of_sight);
    patrol.tick += 60;
    patrol.see(two_ahead);
    EXPECT_TRUE(patrol.tracker.lost().size() == 1 && patrol.tracker.gained().size() == 1);
}

TEST(TrackingLoseAfter, ADespawnAForgetAndAnExpiryEndTheWait) {
    for (int way = 0; way < 3; ++way) {
        Patrol patrol;
        patrol.options.lose_after_seconds = sl::unlimited;
        patrol.see(two_ahead);
        patrol.see_for(5, out_of_sight);
        ASSERT_EQ(patrol.losses, 0U);
        if (way == 0)
            patrol.player_id = 10;
        if (way == 1) {
            ASSERT_OK(patrol.tracker.forget_target(9));
        }
        if (way == 2)
            patrol.options.memory_seconds = 0;
        patrol.see(out_of_sight);
        EXPECT_EQ(patrol.losses, 1U) << way;
    }
}

TEST(TrackingAge, GuardsWhoRadioEachOtherKeepTheNewerPlaceAndForgetInTime) {
    for (const int interval : {60, 1}) {
        Patrol patrol;
        patrol.options.memory_seconds = 5;
        patrol.see(two_ahead);
        patrol.see_for(30, {105, 0});
        const double last_sighting = patrol.contact(2).last_seen_seconds;
        std::vector<double> forgotten_at;
        while (patrol.tick < 20 * 60) {
            if (patrol.tick % interval == 0) {
                patrol.radio(1, 2);
                patrol.radio(2, 1);
            }
            const double now = patrol.now();
            patrol.see(out_of_sight);
            forgotten_at.insert(forgotten_at.end(), patrol.tracker.forgotten().size(), now);
            if (now >= 1 && now < last_sighting + 4.9) {
                ASSERT_TRUE(patrol.contact(1).last_seen_position.x == 105 &&
                            patrol.contact(2).last_seen_position.x == 105)
                    << now;
            }
        }
        ASSERT_EQ(forgotten_at.size(), 2U) << interval;
        for (const double time : forgotten_at)
            EXPECT_NEAR(time, last_sighting + 5, 0.02) << interval;
    }
}

// The old news lies behind many memories that outlast it.
TEST(TrackingAge, OldNewsExpiresBeforeMemoriesThatWereMadeEarlier) {
    Patrol patrol;
    std::vector<sl::Stimulus2> news;
    for (std::uint64_t batch = 0; batch < 4; ++batch) {
        for (std::uint64_t i = 0; i < 200; ++i)
            news.push_back({1, 1000 + 200 * batch + i, {}, 1, batch == 2 && i == 100 ? 9.5F : 0.0F});
        ASSERT_OK(patrol.tracker.stimulate(std::exchange(news, {})));
        patrol.see(out_of_sight);
    }
    patrol.see_for(27, out_of_sight);
    EXPECT_EQ(patrol.tracker.contact_count(1), 800U);
    patrol.see_for(4, out_of_sight);
    EXPECT_EQ(patrol.tracker.contact_count(1), 799U);
    EXPECT_FALSE(patrol.tracker.contact(1, 1500));
}

} // namespace
