// What a game sees of a tracker, one promise at a time.
#include "support/harness.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/tracking.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace {

using Ids = std::vector<std::uint64_t>;

constexpr std::uint64_t guard = 7;
constexpr std::uint64_t player = ~std::uint64_t{0};
constexpr sl::Vec2 ahead{5, 0}; ///< Visibility 0.75.
constexpr sl::Vec2 behind{-5, 0};

/// One guard at the origin, who faces +x and keeps sight within 120 degrees and 10 units.
struct Post {
    sl::Status look(double seconds) {
        return tracker.update({.eye = {0, 0}, .forward = {1, 0}, .cone = sl::Cone::from_fov_degrees(120, 10)},
                              {.position = positions}, {seconds, {&guard, 1}, ids, gain_cone}, options);
    }

    void watch(double seconds, sl::Vec2 position) {
        ids = {player};
        positions.resize(1);
        positions.set(0, position);
        ASSERT_OK(look(seconds));
    }

    void add(std::uint64_t id, sl::Vec2 position) {
        ids.push_back(id);
        positions.push_back(position);
    }

    sl::Status answer(std::uint64_t ticket, std::size_t count, bool clear) {
        sl::MaskBuffer mask(count);
        for (std::size_t i = 0; i < count; ++i)
            mask.set(i, clear);
        return tracker.answer(ticket, mask);
    }

    [[nodiscard]] Ids ray_targets() const {
        return {tracker.rays().target.begin(), tracker.rays().target.end()};
    }

    [[nodiscard]] sl::Contact2 contact() const { return tracker.contact(guard, player).value(); }

    sl::Tracker2 tracker;
    sl::TrackingOptions options;
    std::optional<sl::ConeIn> gain_cone = sl::Cone::from_fov_degrees(90, 8);
    Ids ids;
    sl::Vec2Buffer positions;
};

sl::Vec2 polar(double degrees, double distance) {
    const double radians = degrees * 3.14159265358979323846 / 180;
    return {static_cast<float>(distance * std::cos(radians)),
            static_cast<float>(distance * std::sin(radians))};
}

TEST(Tracking, ANewTrackerIsEmpty) {
    sl::Tracker3 tracker;
    sl::Contact3 room[1];
    EXPECT_TRUE(tracker.gained().empty() && tracker.lost().empty() && tracker.alerted().empty());
    EXPECT_EQ(tracker.rays().size() + tracker.pair_count() + tracker.contact_count(1), 0U);
    EXPECT_TRUE(tracker.contacts_of(1, room).empty() && !tracker.contact(1, 2));
    EXPECT_OK(tracker.answer(tracker.rays().ticket, {}));
    EXPECT_EQ(tracker.answer(1, {}), sl::Status::invalid_argument);
    EXPECT_OK(tracker.update({}, {}, {.seconds = -3}, {.occlusion = true}));
    EXPECT_OK(tracker.answer(tracker.rays().ticket, {}));
}

struct Jitter {
    const char* edge;
    sl::Vec2 inside, outside;
};

/// How many events 1,000 frames on an edge give.
std::pair<std::size_t, std::size_t> jitter(Post& post, const Jitter& edge) {
    std::pair<std::size_t, std::size_t> events;
    for (int frame = 0; frame < 1000; ++frame) {
        post.watch(frame / 60.0, frame % 2 == 0 ? edge.inside : edge.outside);
        events.first += post.tracker.gained().size();
        events.second += post.tracker.lost().size();
        EXPECT_OK(post.answer(post.tracker.rays().ticket, post.tracker.rays().size(), true));
    }
    return events;
}

TEST_ON_EVERY_BACKEND(Tracking, JitterOnAGainEdgeGainsOnceAndNeverLoses) {
    for (const Jitter& edge :
         {Jitter{"left", polar(44.9, 5), polar(45.1, 5)}, Jitter{"right", polar(-44.9, 5), polar(-45.1, 5)},
          Jitter{"range", polar(0, 7.99), polar(0, 8.01)},
          Jitter{"corner", polar(44.9, 7.99), polar(45.1, 8.01)}})
        for (const bool occlusion : {false, true}) {
            Post post;
            post.options.occlusion = occlusion;
            EXPECT_EQ(jitter(post, edge), std::pair(std::size_t{1}, std::size_t{0})) << edge.edge;
        }
}

TEST(Tracking, JitterOnAKeepEdgeLosesOnceButFlickersWithOneCone) {
    for (const Jitter& edge :
         {Jitter{"left", polar(59.9, 5), polar(60.1, 5)}, Jitter{"right", polar(-59.9, 5), polar(-60.1, 5)},
          Jitter{"range", polar(0, 9.99), polar(0, 10.01)}}) {
        Post post, one_cone;
        post.watch(0, ahead);
        EXPECT_EQ(jitter(post, edge), std::pair(std::size_t{0}, std::size_t{1})) << edge.edge;
        one_cone.gain_cone.reset();
        EXPECT_EQ(jitter(one_cone, edge), std::pair(std::size_t{500}, std::size_t{500})) << edge.edge;
    }
}

TEST(Tracking, RemembersWhereAndWhenUntilTheSetAgeHoweverLongTheGameHasRun) {
    for (const double start : {-100.0, 0.0, 1e9}) {
        Post post;
        post.options.memory_seconds = 2;
        post.watch(start, ahead);
        post.watch(start + 0.015625, {6, 1});
        EXPECT_GT(post.contact().awareness, 0.009F);
        post.watch(start + 1, behind);
        ASSERT_EQ(post.tracker.lost().size(), 1U);
        post.watch(start + 2.015625, behind);
        EXPECT_FALSE(post.contact().seen);
        EXPECT_EQ(post.contact().last_seen_seconds, start + 0.015625);
        EXPECT_TRUE(post.contact().last_seen_position.x == 6 && post.contact().last_seen_position.y == 1);
        post.watch(start + 2.016, behind);
        EXPECT_FALSE(post.tracker.contact(guard, player));
    }
}

TEST_ON_EVERY_BACKEND(Tracking, TheMeterAlertsOnceUntilItHasEmptied) {
    struct Step {
        double seconds;
        sl::Vec2 position;
        float awareness;
        bool alert;
        std::size_t events;
    };
    Post post;
    post.options = {
        .fill_per_second = 0.5F, .drain_per_second = 0.25F, .alert_threshold = 0.75F, .fill_on_gain = false};
    for (const Step& step :
         {Step{0, ahead, 0, false, 0}, Step{1, ahead, 0.375F, false, 0}, Step{2, ahead, 0.75F, true, 1},
          Step{3, ahead, 1, true, 0}, Step{5, behind, 0.5F, true, 0}, Step{6, ahead, 0.25F, true, 0},
          Step{8, ahead, 1, true, 0}, Step{12, behind, 0, false, 0}, Step{13, ahead, 0, false, 0},
          Step{15, ahead, 0.75F, true, 1}}) {
        post.watch(step.seconds, step.position);
        EXPECT_EQ(post.contact().awareness, step.awareness) << step.seconds;
        EXPECT_EQ(post.contact().alert, step.alert) << step.seconds;
        EXPECT_EQ(post.tracker.alerted().size(), step.events) << step.seconds;
    }
}

TEST(Tracking, UnlimitedRatesAndHugeStepsGiveNoNaN) {
    for (const float rate : {0.0F, sl::unlimited}) {
        Post post;
        post.options = {.memory_seconds = sl::unlimited, .fill_per_second = rate, .drain_per_second = rate};
        post.watch(-1.7e308, ahead);
        post.watch(-1.7e308, ahead);
        EXPECT_EQ(post.contact().awareness, 0);
        post.watch(1.7e308, ahead);
        EXPECT_EQ(post.contact().awareness, rate > 0 ? 1 : 0);
        post.watch(1.75e308, {std::nanf(""), 0});
        EXPECT_TRUE(post.contact().awareness == 0 && post.contact().last_seen_position.x == ahead.x);
    }
}

TEST(Tracking, DespawnsGiveLostEventsAndOnlyAnObserversEndsMemory) {
    Post post;
    post.add(30, ahead);
    post.add(10, ahead);
    post.add(20, ahead);
    ASSERT_OK(post.look(0));
    post.ids = {20, 10};
    post.positions.swap_remove(0);
    ASSERT_OK(post.look(1));
    ASSERT_TRUE(post.tracker.gained().empty() && post.tracker.lost().size() == 1);
    const sl::SightEvent event = post.tracker.lost()[0];
    EXPECT_TRUE(event.target == 30 && event.observer_index == 0 && event.target_index == sl::no_index);
    sl::Contact2 room[2];
    EXPECT_EQ(post.tracker.contact_count(guard), 3U);
    EXPECT_TRUE(post.tracker.contacts_of(guard, room).size() == 2 && room[0].seen && room[1].seen);

    ASSERT_OK(post.tracker.update({}, {.position = post.positions}, {.seconds = 2, .target_ids = post.ids}));
    const std::span<const sl::SightEvent> lost = post.tracker.lost();
    ASSERT_EQ(lost.size(), 2U);
    EXPECT_TRUE(lost[0].target == 10 && lost[0].target_index == 1 && lost[0].observer_index == sl::no_index);
    EXPECT_EQ(lost[1].target, 20U);
    ASSERT_OK(post.look(3));
    EXPECT_FALSE(post.tracker.contact(guard, 30));
}

TEST(Tracking, APairKeepsItsLastAnswerAndAnswersMayBeLate) {
    Post post;
    post.options.occlusion = true;
    for (std::uint32_t i = 0; i <= sl::max_answer_delay + 1; ++i)
        post.watch(0, ahead);
    EXPECT_FALSE(post.tracker.contact(guard, player));
    EXPECT_EQ(post.answer(1, 1, true), sl::Status::invalid_argument) << "too late";
    EXPECT_EQ(post.answer(6, 1, true), sl::Status::invalid_argument) << "not yet given";
    EXPECT_EQ(post.answer(2, 2, true), sl::Status::size_mismatch);
    EXPECT_EQ(post.tracker.answer(2, sl::MaskView(nullptr, 1)), sl::Status::invalid_argument);
    ASSERT_OK(post.answer(2, 1, true));
    EXPECT_EQ(post.answer(2, 1, false), sl::Status::invalid_argument) << "already answered";
    for (int i = 0; i < 10; ++i) {
        post.watch(0, ahead);
        EXPECT_TRUE(post.contact().seen);
    }
    ASSERT_OK(post.answer(15, 1, false));
    EXPECT_EQ(post.answer(14, 1, true), sl::Status::invalid_argument) << "out of order";
    post.watch(0, ahead);
    EXPECT_EQ(post.tracker.lost().size(), 1U);
}

// The player walks from x = 1 through a wall at x = 4.5, a unit a second.
TEST(Tracking, AWallLeavesTheMemoryAtTheLastClearRay) {
    for (std::uint32_t delay = 0; delay <= sl::max_answer_delay; ++delay) {
        Post post;
        post.options.occlusion = true;
        for (std::uint32_t x = 1; x <= 9; ++x) {
            post.watch(x, {static_cast<float>(x), 0});
            if (x > delay) {
                ASSERT_OK(post.answer(x - delay, 1, x - delay <= 4));
            }
        }
        EXPECT_FALSE(post.contact().seen) << delay;
        EXPECT_EQ(post.contact().last_seen_position.x, 4) << delay;
        EXPECT_EQ(post.contact().last_seen_seconds, 4) << delay;
    }
}

TEST_ON_EVERY_BACKEND(Tracking, TurningOcclusionOnKeepsSightButGainsNoneWithoutARay) {
    for (const bool seen : {false, true}) {
        Post post;
        post.watch(0, {seen ? 7.0F : 9.0F, 0});
        post.options.occlusion = true;
        post.watch(1, ahead);
        EXPECT_TRUE(post.tracker.gained().empty() && post.tracker.lost().empty());
        ASSERT_OK(post.answer(2, 1, !seen));
        post.watch(2, ahead);
        EXPECT_EQ(post.contact().seen, !seen);
        EXPECT_EQ(post.contact().last_seen_position.x, seen ? 7 : ahead.x);
        EXPECT_EQ(post.contact().last_seen_seconds, seen ? 0 : 2);
    }
}

TEST(Tracking, ALateAnswerDoesNotReachWhoeverTookThePlace) {
    for (const std::uint64_t successor : {std::uint64_t{1}, player}) {
        Post post;
        post.options.occlusion = true;
        post.watch(0, ahead);
        post.ids = {2};
        ASSERT_OK(post.look(0));
        post.ids = {successor};
        ASSERT_OK(post.look(0));
        ASSERT_OK(post.answer(1, 1, true));
        ASSERT_OK(post.look(0));
        EXPECT_EQ(post.tracker.contact_count(guard), 0U);
    }
}

TEST_ON_EVERY_BACKEND(Tracking, NewPairsGetRaysFirstNearestFirst) {
    Post post;
    post.options = {.occlusion = true, .ray_budget = 2};
    for (const std::uint64_t distance : {5U, 1U, 6U, 3U, 2U, 4U})
        post.add(distance, {static_cast<float>(distance), 0});
    for (const Ids& expected : {Ids{1, 2}, Ids{3, 4}, Ids{5, 6}}) {
        ASSERT_OK(post.look(0));
        EXPECT_EQ(post.ray_targets(), expected);
    }
    post.add(9, {9, 0});
    ASSERT_OK(post.look(0));
    EXPECT_EQ(post.ray_targets(), (Ids{1, 9}));
}

TEST(Tracking, ATieForARayGoesToTheLowerIdWhereverItStands) {
    for (const Ids& ids : {Ids{10, 20}, Ids{20, 10}}) {
        Post post;
        post.options = {.occlusion = true, .ray_budget = 1};
        for (const std::uint64_t id : ids)
            post.add(id, {5, id == 10 ? 1.0F : -1.0F});
        ASSERT_OK(post.look(0));
        ASSERT_OK(post.answer(1, 1, true));
        ASSERT_OK(post.look(0));
        ASSERT_EQ(post.tracker.gained().size(), 1U);
        EXPECT_EQ(post.tracker.gained()[0].target, 10U);
    }
}

// Near and far pairs alternate, so that a guess from a regular sample of them is far off.
TEST(Tracking, TheNearestGetTheRaysWhateverTheirOrder) {
    for (const std::uint64_t near : {0U, 1U}) {
        Post post;
        post.options = {.occlusion = true, .ray_budget = 600};
        Ids expected;
        for (std::uint64_t i = 0; i < 2000; ++i) {
            post.add(i, {5 + static_cast<float>(i % 2 == near ? i : 4000 - i) / 262144, 0});
            if (i % 2 == near && i < 1200)
                expected.push_back(i);
        }
        ASSERT_OK(post.look(0));
        EXPECT_EQ(post.ray_targets(), expected);
    }
}

TEST(Tracking, NoPairWaitsLongerThanStatedUnderAFloodOfNewAndNearOnes) {
    constexpr std::size_t residents = 60, pairs = 90;
    for (const std::uint32_t budget : {1U, 7U, 30U, 89U}) {
        Post post;
        post.options = {.occlusion = true, .ray_budget = budget};
        for (std::size_t i = 0; i < pairs; ++i)
            post.add(i, {0.001F + (i < residents ? static_cast<float>(i * i) / 400 : 0), 0});
        const std::size_t bound = 4 * ((pairs + budget - 1) / budget);
        std::vector<std::size_t> last_ray(residents);
        for (std::size_t update = 1; update <= 4 * bound; ++update) {
            std::iota(post.ids.begin() + residents, post.ids.end(), update * pairs);
            ASSERT_OK(post.look(0));
            ASSERT_EQ(post.tracker.pair_count(), pairs);
            ASSERT_EQ(post.tracker.rays().size(), budget);
            ASSERT_LE(update - *std::min_element(last_ray.begin(), last_ray.end()), bound) << budget;
            for (const std::uint64_t target : post.tracker.rays().target)
                if (target < residents)
                    last_ray[static_cast<std::size_t>(target)] = update;
        }
    }
}

TEST(Tracking, UsesPerceptionsFiltersAndQuery) {
    Post post;
    post.add(1, {7, 0});
    post.add(2, {3, 0});
    post.options.query.nearest = 1;
    ASSERT_OK(post.look(0));
    EXPECT_TRUE(post.tracker.gained().size() == 1 && post.tracker.gained()[0].target == 2);
    ASSERT_OK(post.tracker.update({.eye = {0, 0}, .cone = sl::Cone::from_fov_degrees(360), .sees_layers = 1U},
                                  {.position = post.positions, .layers = 2U}, {0, {&guard, 1}, post.ids}));
    EXPECT_TRUE(post.tracker.lost().size() == 1 && post.tracker.gained().empty());
}

} // namespace
