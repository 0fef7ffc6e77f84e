// What a game that sets no options gets from a tracker: the meter, large targets, and whom an agent skips.
#include "support/harness.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tiles.hpp>
#include <sightlane/tracking.hpp>

#include <vector>

namespace {

/// A place on the ground. In 3D, y is up.
template <int D>
sl::Vec<D> on_ground(float x, float y) {
    if constexpr (D == 2)
        return {x, y};
    else
        return {x, 0, y};
}

/// Which of the tracker's paths a case takes.
struct Way {
    bool grouped, tickets;
};

/// A guard at the origin faces +x, with 90 degrees and a range of 20. Grouped, the guard has two such cones,
/// and the player two points in one place. Every ticket is answered at once.
template <int D>
struct Lookout {
    explicit Lookout(Way way) : guard_ids(way.grouped ? 2 : 1, 1), player_ids(way.grouped ? 2 : 1, 2) {
        frame = {.observer_ids = guard_ids, .target_ids = player_ids, .grouped = way.grouped};
        options.occlusion = way.tickets;
        eyes.resize(guard_ids.size());
        points.resize(player_ids.size());
        observers = {.eye = eyes, .forward = on_ground<D>(1, 0), .cone = sl::Cone::from_fov_degrees(90, 20)};
        targets = {.position = points};
    }

    void see(double seconds, sl::Vec2 place) {
        for (std::size_t i = 0; i < points.size(); ++i)
            points.set(i, on_ground<D>(place.x, place.y));
        frame.seconds = seconds;
        ASSERT_OK(tracker.update(observers, targets, frame, options));
        const std::uint64_t clear = answers_clear ? (std::uint64_t{1} << tracker.rays().size()) - 1 : 0;
        ASSERT_OK(tracker.answer(tracker.rays().ticket, sl::MaskView(&clear, tracker.rays().size())));
    }

    void stand(sl::Vec2 eye, sl::Vec2 forward) {
        for (std::size_t i = 0; i < eyes.size(); ++i)
            eyes.set(i, on_ground<D>(eye.x, eye.y));
        observers.forward = on_ground<D>(forward.x, forward.y);
    }

    /// When a player who stands still alerts a guard at 60 Hz, or 0 if not in half a minute.
    double time_to_alert(sl::Vec2 place) {
        for (int tick = 0; tick < 30 * 60; ++tick) {
            see(tick / 60.0, place);
            if (!tracker.alerted().empty())
                return frame.seconds;
        }
        return 0;
    }

    /// Two updates in one instant, so that a ticket has its answer.
    sl::SightReason reason_at(sl::Vec2 place) {
        see(frame.seconds, place);
        see(frame.seconds, place);
        sl::Explanation why;
        EXPECT_OK(tracker.explain(observers, targets, frame, options, 0, 0, why));
        EXPECT_EQ(why.reason == sl::SightReason::seen, !tracker.targets_of(0).empty());
        return why.reason;
    }

    [[nodiscard]] sl::Contact<D> contact() const { return tracker.contact(1, 2).value(); }

    std::vector<std::uint64_t> guard_ids, player_ids;
    sl::VecBuffer<D> eyes, points;
    sl::Observers<D> observers;
    sl::Targets<D> targets;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;
    sl::Tracker<D> tracker;
    bool answers_clear = true;
};

/// Gives `test` a new lookout for each dimension and way.
template <class Test>
void in_every_way(Test test) {
    for (const Way way : {Way{false, false}, Way{true, false}, Way{false, true}, Way{true, true}}) {
        SCOPED_TRACE(testing::Message() << "grouped " << way.grouped << ", tickets " << way.tickets);
        Lookout<2> flat(way);
        test(flat);
        SCOPED_TRACE("3D");
        Lookout<3> upright(way);
        test(upright);
    }
}

constexpr sl::Vec2 five_ahead{5, 0}, five_behind{-5, 0};

TEST_ON_EVERY_BACKEND(Meter, APeekingPlayerAlertsAsSoonAtAnyRate) {
    for (const int rate : {4, 10, 60})
        for (const int shown_half : {0, 1})
            in_every_way([&](auto& lookout) {
                // Out of the cone, a pair loses its answer. So the player ducks behind a wall for the
                // tickets.
                const bool tickets = lookout.options.occlusion;
                double alert = 0;
                for (int tick = 0; tick < 10 * rate && alert == 0; ++tick) {
                    const auto shows = [&](int at) {
                        return at != 0 && (at - 1) / (rate / 2) % 2 == shown_half;
                    };
                    lookout.answers_clear = shows(tick + 1);
                    lookout.see(static_cast<double>(tick) / rate,
                                tickets || shows(tick) ? five_ahead : five_behind);
                    alert = lookout.tracker.alerted().empty() ? 0 : lookout.frame.seconds;
                }
                // Each of three seconds fills 0.46875 and drains 0.25, and the rest takes 11/30 of a second.
                const double exactly = 3 + 11.0 / 30 + 0.5 * shown_half;
                EXPECT_GE(alert, exactly - 1e-6) << rate << " Hz";
                EXPECT_LE(alert, exactly + 1e-6 + 1.0 / rate) << rate << " Hz";
            });
}

TEST_ON_EVERY_BACKEND(Meter, AGlimpseInALateUpdateFillsForAQuarterOfASecond) {
    for (const bool fill_on_gain : {true, false})
        in_every_way([&](auto& lookout) {
            if (!fill_on_gain)
                lookout.options.fill_on_gain = false;
            lookout.see(0, lookout.options.occlusion ? five_ahead : five_behind);
            lookout.see(5, five_ahead);
            EXPECT_TRUE(lookout.tracker.gained().size() == 1 && lookout.tracker.alerted().empty());
            EXPECT_EQ(lookout.contact().awareness, fill_on_gain ? 0.9375F / 4 : 0);
            lookout.see(10, five_ahead);
            EXPECT_EQ(lookout.tracker.alerted().size(), 1U) << "both of these updates saw the player";
        });
}

TEST_ON_EVERY_BACKEND(Meter, ARememberedMeterDrainsDuringAStall) {
    for (const double stall : {1.25, 5.0}) {
        Lookout<2> lookout({});
        lookout.see(0, five_ahead);
        lookout.see(1, five_ahead);
        lookout.see(1, five_behind);
        EXPECT_EQ(lookout.contact().awareness, 0.9375F);
        lookout.see(1 + stall, five_ahead);
        EXPECT_TRUE(lookout.tracker.alerted().empty());
        EXPECT_EQ(lookout.contact().awareness, (stall == 5 ? 0 : 0.4375F) + 0.9375F / 4);
    }
}

TEST_ON_EVERY_BACKEND(Meter, SomeoneCloseAtTheEdgeAlertsInFourSeconds) {
    in_every_way([](auto& lookout) { EXPECT_NEAR(lookout.time_to_alert({0.71934F, 0.69466F}), 4.02, 0.02); });
}

TEST_ON_EVERY_BACKEND(Meter, ATruckWhoseCentreIsOutsideTheConeAlertsInASecond) {
    for (const float edge_visibility : {0.25F, 0.0F})
        in_every_way([&](auto& lookout) {
            lookout.targets.radius = 3.0F;
            lookout.options.edge_visibility = edge_visibility;
            EXPECT_NEAR(lookout.time_to_alert({3, 3.2F}), 1.02, 0.02);
        });
}

TEST_ON_EVERY_BACKEND(Meter, ATruckIsTooFaintOnlyIfItsBestSeenPartIs) {
    in_every_way([](auto& lookout) {
        lookout.targets.radius = 3.0F;
        lookout.options.min_visibility = 0.5F;
        EXPECT_EQ(lookout.reason_at({22, 0}), sl::SightReason::too_faint);
        EXPECT_EQ(lookout.reason_at({17, 0}), sl::SightReason::seen);
        EXPECT_FLOAT_EQ(lookout.contact().visibility, 0.51F);
        ASSERT_OK(lookout.tracker.forget_target(2));
        lookout.see(0, {17, 0});
        sl::Explanation why;
        ASSERT_OK(lookout.tracker.explain(lookout.observers, lookout.targets, lookout.frame, lookout.options,
                                          0, 0, why));
        EXPECT_EQ(why.reason, lookout.options.occlusion ? sl::SightReason::waiting_for_ray
                                                        : sl::SightReason::just_forgotten);
    });
}

TEST_ON_EVERY_BACKEND(Meter, AGainConeWithNoNearRadiusHasTheObservers) {
    struct Case {
        float gain_near_radius, behind, radius;
        sl::SightReason reason;
    };
    using enum sl::SightReason;
    for (const Case& c : {Case{0, 1, 0, seen}, Case{0, 2.5F, 0, outside_angle}, Case{0, 2.5F, 1, seen},
                          Case{0.5F, 1, 0, outside_gain_cone}, Case{1.5F, 1, 0, seen}})
        in_every_way([&](auto& lookout) {
            lookout.observers.cone = sl::Cone::from_fov_degrees(90, 20).with_near_radius(2);
            lookout.frame.gain_cone = sl::Cone::from_fov_degrees(60, 15).with_near_radius(c.gain_near_radius);
            lookout.targets.radius = c.radius;
            EXPECT_EQ(lookout.reason_at({-c.behind, 0}), c.reason) << c.gain_near_radius << " " << c.behind;
        });
}

TEST(Meter, ExplainNamesAZeroForward) {
    in_every_way([](auto& lookout) {
        lookout.stand({0, 0}, {0, 0});
        EXPECT_EQ(lookout.reason_at(five_ahead), sl::SightReason::no_forward);
        lookout.observers.cone = sl::Cone::from_fov_degrees(360, 20);
        lookout.frame.gain_cone = sl::Cone::from_fov_degrees(90, 10);
        EXPECT_EQ(lookout.reason_at(five_ahead), sl::SightReason::no_forward);
        EXPECT_EQ(lookout.reason_at({15, 0}), sl::SightReason::outside_gain_cone);
    });
}

/// 32 by 32 open tiles.
struct Yard {
    Yard() { EXPECT_OK(tiles.set({.width = 32, .height = 32}, std::vector<std::uint8_t>(1024))); }

    void build(std::uint32_t x, std::uint32_t y, std::uint32_t width, std::uint32_t height) {
        for (std::uint32_t i = 0; i < width * height; ++i)
            EXPECT_OK(tiles.set_tile(x + i % width, y + i / width, true));
    }

    sl::TileOccluder tiles;
};

TEST_ON_EVERY_BACKEND(TrackingWalls, ABuildingIsSeenFromEverySideButNotThroughAWallBesideIt) {
    const sl::Vec2 sides[] = {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    for (std::uint32_t size = 2; size <= 5; ++size)
        in_every_way([&](auto& lookout) {
            Yard yard;
            yard.build(12, 12, size, size);
            const float middle = 12 + static_cast<float>(size) / 2;
            lookout.observers.occluders = yard.tiles;
            lookout.targets.radius = 0.71F * static_cast<float>(size);
            for (const sl::Vec2 side : sides) {
                lookout.stand({middle - 9 * side.x, middle - 9 * side.y}, side);
                EXPECT_EQ(lookout.reason_at({middle, middle}), sl::SightReason::seen) << size;
            }
            yard.build(11, 0, 1, 32);
            lookout.stand({4, middle}, {1, 0});
            EXPECT_EQ(lookout.reason_at({middle, middle}), sl::SightReason::blocked) << size;
        });
}

// The wall's shadow ends at y = 16.
TEST_ON_EVERY_BACKEND(TrackingWalls, ATruckIsSeenWhileItsRimShowsRoundACorner) {
    Yard yard;
    yard.build(10, 0, 1, 16);
    in_every_way([&](auto& lookout) {
        lookout.observers.occluders = yard.tiles;
        lookout.stand({4, 16}, {1, 0});
        EXPECT_EQ(lookout.reason_at({16, 15}), sl::SightReason::blocked) << "a point";
        lookout.targets.radius = 2.0F;
        EXPECT_NEAR(lookout.time_to_alert({16, 15}), 1.35, 0.03);
        EXPECT_EQ(lookout.reason_at({16, 15}), sl::SightReason::seen);
        if (lookout.options.occlusion) {
            EXPECT_EQ(lookout.tracker.rays().to[0].x, 16) << "a ticket's ray goes to the centre";
        }
        EXPECT_EQ(lookout.reason_at({16, 13}), sl::SightReason::blocked);
        lookout.targets.radius = 1.5F;
        lookout.stand({4, 8}, {1, 0});
        EXPECT_EQ(lookout.reason_at({11, 8}), sl::SightReason::blocked) << "against the wall's far side";
    });
}

/// Agents stand in a row, and see all round. Each must see every target agent but the one with its id.
template <int D>
void expect_each_skips_itself(const std::vector<std::uint64_t>& observer_ids,
                              const std::vector<std::uint64_t>& target_ids, bool tickets) {
    sl::VecBuffer<D> eyes, points;
    for (const std::uint64_t id : observer_ids)
        eyes.push_back(on_ground<D>(static_cast<float>(id), 0));
    for (const std::uint64_t id : target_ids)
        points.push_back(on_ground<D>(static_cast<float>(id), 0.25F));
    const sl::Observers<D> observers{
        .eye = eyes, .cone = sl::Cone::from_fov_degrees(360), .self = sl::same_index};
    const sl::Targets<D> targets{.position = points};
    const sl::TrackingFrame frame{.observer_ids = observer_ids, .target_ids = target_ids, .grouped = true};
    const sl::TrackingOptions options{.occlusion = tickets};
    sl::Tracker<D> tracker;
    for (int update = 0; update < 2; ++update) {
        ASSERT_OK(tracker.update(observers, targets, frame, options));
        const std::vector<std::uint64_t> clear(sl::mask_words(tracker.rays().size()), ~std::uint64_t{0});
        ASSERT_OK(tracker.answer(tracker.rays().ticket, sl::MaskView(clear.data(), tracker.rays().size())));
    }
    std::size_t pairs = 0;
    for (std::size_t i = 0; i < observer_ids.size(); ++i)
        for (std::size_t j = 0; j < target_ids.size(); ++j) {
            const bool own = observer_ids[i] == target_ids[j];
            pairs += own ? 0 : 1;
            sl::Explanation why;
            ASSERT_OK(tracker.explain(observers, targets, frame, options, i, j, why));
            EXPECT_EQ(why.reason, own ? sl::SightReason::itself : sl::SightReason::seen) << i << " " << j;
            EXPECT_EQ(tracker.contact(observer_ids[i], target_ids[j]).has_value(), !own) << i << " " << j;
        }
    EXPECT_EQ(tracker.pair_count(), pairs);
}

TEST_ON_EVERY_BACKEND(TrackingGroups, SameIndexSkipsTheTargetsWithTheObserversId) {
    using List = std::vector<std::uint64_t>;
    const std::pair<List, List> cases[] = {
        {{1, 2, 3}, {1, 1, 1, 2, 2, 2, 3, 3, 3}},
        {{1, 2, 3}, {1, 2, 3, 1, 2, 3, 1, 2, 3}},
        {{1, 1, 2, 2, 3, 3}, {1, 2, 3}},
        {{3, 1, 2}, {1, 2, 3}},
        {{9, 2, 0}, {1, 1, 2, 2}}, // Two observers are no target.
        {{7, 7, 3, 5},
         {1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7}}, // Enough for the grid.
    };
    for (const auto& [observer_ids, target_ids] : cases)
        for (const bool tickets : {false, true}) {
            expect_each_skips_itself<2>(observer_ids, target_ids, tickets);
            expect_each_skips_itself<3>(observer_ids, target_ids, tickets);
        }
}

} // namespace
