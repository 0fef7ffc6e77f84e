// The tracker against a plain model.
#include "support/harness.hpp"
#include "support/tracking_calls.hpp"
#include "support/tracking_game.hpp"

namespace {

using support::Tally;

template <int D>
void follow(support::Script script, std::size_t frames, Tally& tally) {
    script.two_rosters = true;
    support::TrackingGame<D> game(script);
    sl::Tracker<D> tracker;
    support::TrackingModel<D> model(tally);
    for (std::size_t frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
        SCOPED_TRACE(testing::Message() << D << "D, seed " << script.seed << ", frame " << frame);
        game.advance();
        ASSERT_OK(game.update(tracker));
        ASSERT_NO_THROW(
            model.check_update(game.observers(), game.targets(), game.frame(), game.options, tracker));
        for (const support::Answer& answer : game.cast(tracker.rays())) {
            ASSERT_OK(tracker.answer(answer.ticket, answer.clear));
            model.answer(answer.ticket, answer.clear);
        }
    }
}

sl::TrackingOptions walls(std::uint32_t budget, float memory_seconds = 1) {
    return {.occlusion = true, .ray_budget = budget, .memory_seconds = memory_seconds, .fill_per_second = 8};
}

// The back ends are held to each other by the golden hashes, so one is enough here.
TEST(Tracking, MatchesAPlainModel) {
    const support::Script scripts[] = {
        {.gain_cone = false, .options = {.memory_seconds = 2, .fill_per_second = 6}},
        {.turnover = false, .options = walls(~0U, sl::unlimited)},
        {.most_delay = 1, .options = walls(40)},
        {.varied = true, .most_delay = sl::max_answer_delay, .options = walls(~0U, 0)},
        {.shaped = true, .most_delay = 2, .options = walls(7)},
        {.varied = true, .shaped = true, .restless = true, .most_delay = sl::max_answer_delay},
        {.varied = true, .restless = true, .grouped = true, .most_delay = 2},
        {.sliced = true, .options = {.memory_seconds = 2, .fill_per_second = 6, .lose_after_seconds = 0.5F}},
        {.varied = true, .restless = true, .grouped = true, .sliced = true, .most_delay = 2},
        {.agents = 300, .half_width = 60, .players = 2, .restless = true, .most_delay = 1},
        {.agents = 300, .half_width = 60, .players = 3, .grouped = true, .sliced = true},
        {.agents = 3, .half_width = 4, .restless = true, .most_delay = 1},
    };
    Tally tally;
    std::uint64_t seed = 0;
    for (std::size_t round = 0; round < support::scaled(2); ++round)
        for (support::Script script : scripts) {
            script.seed = ++seed;
            follow<2>(script, support::scaled(150, 40), tally);
            follow<3>(script, support::scaled(150, 40), tally);
        }
    for (const char* what : {"gained", "alerted", "calmed", "resumed", "forgotten", "lost by a despawn",
                             "a stale answer", "backdated"})
        EXPECT_GT(tally[what], 100U) << what;
}

TEST(Tracking, AnySequenceOfCallsMatchesThePlainModel) {
    Tally tally;
    for (std::uint64_t seed = 0; seed < support::scaled(400, 30); ++seed) {
        support::Random random(seed);
        const support::Choose choose = [&](std::uint32_t bound) { return random.below(bound); };
        ASSERT_NO_THROW(support::check_tracker_calls<2>(choose, 300, tally)) << "seed " << seed;
        ASSERT_NO_THROW(support::check_tracker_calls<3>(choose, 300, tally)) << "seed " << seed;
    }
    EXPECT_EQ(tally.size(), 27U);
    for (const auto& [what, count] : tally)
        EXPECT_GT(count, 20U) << what;
}

TEST(Tracking, MatchesAPlainModelInACrowd) {
    Tally tally;
    follow<2>({.agents = 280, .half_width = 2, .varied = true, .options = walls(20'000)},
              support::scaled(4, 2), tally);
    follow<3>({.agents = 300, .most_delay = 1, .options = walls(500)}, support::scaled(20, 4), tally);
    EXPECT_GT(tally["gained"], 1000U);
}

} // namespace
