// A tracker's state through failures, copies and moves, and what it allocates.
#include "support/counting_allocator.hpp"
#include "support/harness.hpp"
#include "support/heap.hpp"
#include "support/tracking_calls.hpp"
#include "support/tracking_game.hpp"

#include <algorithm>
#include <cmath>

namespace {

using Game = support::TrackingGame<3>;
using support::CountingAllocator;

const support::Script busy{
    .varied = true,
    .eventful = true,
    .most_delay = sl::max_answer_delay,
    .options = {.occlusion = true, .ray_budget = 90, .memory_seconds = 2, .fill_per_second = 8}};

std::vector<std::uint64_t> play(Game& game, sl::Tracker3& tracker, int frames) {
    std::vector<std::uint64_t> prints;
    for (int frame = 0; frame < frames; ++frame)
        prints.push_back(game.play(tracker));
    return prints;
}

/// All that a tracker shows, and where its spans are.
std::vector<std::uint64_t> appearance(const Game& game, const sl::Tracker3& tracker) {
    const auto address = [](auto span) {
        return span.empty() ? 0 : reinterpret_cast<std::uintptr_t>(span.data());
    };
    return {game.fingerprint(tracker),  address(tracker.gained()),      address(tracker.lost()),
            address(tracker.alerted()), address(tracker.rays().to.x()), address(tracker.rays().target),
            address(tracker.calmed()),  address(tracker.forgotten()),   address(tracker.targets_of(0)),
            tracker.saved_size()};
}

struct Arguments {
    sl::Observers3 observers;
    sl::TrackingFrame frame;
    sl::TrackingOptions options;
    std::vector<std::uint64_t> ids;
};

struct BadCall {
    const char* what;
    sl::Status status;
    void (*spoil)(Arguments& call);
};

constexpr sl::Status invalid = sl::Status::invalid_argument;
constexpr sl::Status mismatch = sl::Status::size_mismatch;
constexpr float one_float[1] = {};

const BadCall bad_calls[] = {
    {"an observer's id twice", invalid,
     [](Arguments& a) { a.ids[3] = a.ids[9], a.frame.observer_ids = a.ids; }},
    {"a target's id twice", invalid, [](Arguments& a) { a.ids[9] = a.ids[3], a.frame.target_ids = a.ids; }},
    {"a new id twice", invalid, [](Arguments& a) { a.ids[0] = a.ids[5] = 0, a.frame.target_ids = a.ids; }},
    {"null ids", invalid,
     [](Arguments& a) {
         a.frame.target_ids = {static_cast<std::uint64_t*>(nullptr), a.ids.size()};
     }},
    {"few observer ids", mismatch,
     [](Arguments& a) { a.frame.observer_ids = a.frame.observer_ids.subspan(1); }},
    {"no target ids", mismatch, [](Arguments& a) { a.frame.target_ids = {}; }},
    {"few factors", mismatch, [](Arguments& a) { a.frame.visibility_factor = one_float; }},
    {"few gain cones", mismatch, [](Arguments& a) { a.frame.gain_cone = a.frame.gain_cone->subspan(0, 2); }},
    {"a bad gain cone", invalid, [](Arguments& a) { a.frame.gain_cone = sl::Cone::from_fov_degrees(400); }},
    {"a bad cone", invalid, [](Arguments& a) { a.observers.cone = sl::Cone::from_fov_degrees(-1); }},
    {"time running backwards", invalid, [](Arguments& a) { a.frame.seconds -= 1; }},
    {"a NaN time", invalid, [](Arguments& a) { a.frame.seconds = std::nan(""); }},
    {"an infinite time", invalid, [](Arguments& a) { a.frame.seconds = HUGE_VAL; }},
    {"negative memory", invalid, [](Arguments& a) { a.options.memory_seconds = -1; }},
    {"a NaN fill", invalid, [](Arguments& a) { a.options.fill_per_second = std::nanf(""); }},
    {"a negative drain", invalid, [](Arguments& a) { a.options.drain_per_second = -1; }},
    {"a threshold of 0", invalid, [](Arguments& a) { a.options.alert_threshold = 0; }},
    {"a threshold above 1", invalid, [](Arguments& a) { a.options.alert_threshold = 1.5F; }},
    {"a negative least visibility", invalid, [](Arguments& a) { a.options.min_visibility = -1; }},
    {"a NaN edge visibility", invalid, [](Arguments& a) { a.options.edge_visibility = std::nanf(""); }},
    {"few cone factors", mismatch, [](Arguments& a) { a.frame.cone_factor = one_float; }},
    {"the nearest of groups", invalid,
     [](Arguments& a) { a.frame.grouped = true, a.options.query.nearest = 1; }},
    {"too many pairs", sl::Status::too_many_pairs, [](Arguments& a) { a.options.query.max_pairs = 1; }},
};

TEST(TrackingState, BadInputGetsANamedErrorAndChangesNothing) {
    Game game(busy), twin_game(busy);
    sl::Tracker3 tracker, twin;
    for (const BadCall& bad : bad_calls) {
        ASSERT_EQ(play(game, tracker, 3), play(twin_game, twin, 3)) << "before " << bad.what;
        const auto before = appearance(game, tracker);
        Arguments call{game.observers(), game.frame(), game.options, {}};
        call.ids.assign(call.frame.target_ids.begin(), call.frame.target_ids.end());
        bad.spoil(call);
        EXPECT_EQ(tracker.update(call.observers, game.targets(), call.frame, call.options), bad.status)
            << bad.what;
        EXPECT_EQ(appearance(game, tracker), before) << bad.what;
    }
    EXPECT_EQ(play(game, tracker, 5), play(twin_game, twin, 5));
}

TEST(TrackingState, HalfAnAllocatorIsRefused) {
    CountingAllocator memory;
    sl::Tracker2 tracker({.allocate = memory.allocator().allocate, .context = &memory});
    EXPECT_EQ(tracker.update({}, {}, {}), invalid);
    EXPECT_EQ(memory.requests(), 0U);
}

/// Grants one request an attempt, so that each allocation that `call` needs fails once.
template <class Call>
void starve(CountingAllocator& memory, const Game& game, const sl::Tracker3& tracker, Call call) {
    const auto before = appearance(game, tracker);
    for (std::size_t grants = 0, attempt = 0; attempt < 1000; ++attempt) {
        const std::size_t live = memory.live_bytes();
        memory.fail_after(grants);
        const sl::Status status = call();
        if (status == sl::Status::ok)
            return;
        ASSERT_EQ(status, sl::Status::out_of_memory);
        ASSERT_EQ(appearance(game, tracker), before);
        grants = memory.live_bytes() != live ? 0 : grants + 1;
    }
    FAIL() << "never succeeded";
}

TEST(TrackingState, EachAllocationMayFailAndChangesNothing) {
    CountingAllocator memory, spare_memory;
    Game game(busy);
    sl::Tracker3 tracker(memory.allocator()), twin, spare(spare_memory.allocator());
    for (int frame = 0; frame < 60; ++frame) {
        game.advance();
        game.options.ray_budget += 3;
        const sl::Stimulus3 noise[] = {{game.frame().observer_ids[0], 1, {}, 0.25F}};
        const std::uint64_t target = game.frame().target_ids[1];
        starve(memory, game, tracker, [&] { return tracker.stimulate(noise); });
        starve(memory, game, tracker, [&] { return tracker.forget_target(target); });
        starve(memory, game, tracker, [&] { return game.update(tracker); });
        ASSERT_OK(twin.stimulate(noise));
        ASSERT_OK(twin.forget_target(target));
        ASSERT_OK(game.update(twin));
        for (const support::Answer& answer : game.cast(twin.rays())) {
            ASSERT_OK(tracker.answer(answer.ticket, answer.clear));
            ASSERT_OK(twin.answer(answer.ticket, answer.clear));
        }
        ASSERT_EQ(game.fingerprint(tracker), game.fingerprint(twin));
        if (frame == 8) {
            CountingAllocator load_memory;
            sl::Tracker3 loaded(load_memory.allocator());
            const std::vector<std::byte> bytes = support::saved_bytes(tracker);
            // A load frees its scratch as it fails, so each attempt must get further than the last.
            std::size_t grants = 0;
            for (load_memory.fail_after(0); loaded.load(bytes) == sl::Status::out_of_memory;
                 load_memory.fail_after(++grants))
                ASSERT_EQ(support::saved_bytes(loaded), support::saved_bytes(sl::Tracker3()));
            ASSERT_EQ(support::saved_bytes(loaded), bytes);
        }
        if (frame % 10 == 3) {
            starve(spare_memory, game, spare, [&] { return spare.copy_from(tracker); });
            ASSERT_EQ(game.fingerprint(spare), game.fingerprint(twin));
        }
    }
    EXPECT_GT(memory.refusals(), 60U);
    EXPECT_GT(spare_memory.refusals(), 40U);
}

// Two scenes alternate, so pairs are lost and regained for ever. With unlimited memory, the superseded
// memories must be cleared out in place.
TEST(TrackingState, ASteadyFrameAllocatesNothing) {
    for (const float memory_seconds : {0.25F, sl::unlimited}) {
        Game scenes[2] = {Game(busy), Game(busy)};
        for (int i = 0; i < 8; ++i)
            scenes[1].advance();
        CountingAllocator memory;
        sl::Tracker3 tracker(memory.allocator()), saved(memory.allocator());
        const std::vector<std::uint64_t> clear(2, ~std::uint64_t{0});
        std::size_t requests = 0, heap = 0, lost = 0;
        for (int frame = 0; frame < 600; ++frame) {
            if (frame == 200) {
                requests = memory.requests();
                heap = support::heap_allocations();
            }
            const Game& scene = scenes[frame / 5 % 2];
            sl::TrackingFrame given = scene.frame();
            given.seconds = frame / 16.0;
            ASSERT_OK(
                tracker.update(scene.observers(), scene.targets(), given,
                               {.occlusion = true, .ray_budget = 128, .memory_seconds = memory_seconds}));
            ASSERT_OK(
                tracker.answer(tracker.rays().ticket, sl::MaskView(clear.data(), tracker.rays().size())));
            ASSERT_OK(saved.copy_from(tracker));
            lost += tracker.lost().size();
        }
        EXPECT_EQ(support::heap_allocations(), heap);
        EXPECT_EQ(memory.requests(), requests);
        EXPECT_GT(lost, 3000U);
    }
}

TEST(TrackingState, ARollbackReplaysTheSameBitsWithRaysInFlight) {
    Game game(busy);
    sl::Tracker3 tracker, saved;
    for (int round = 0; round < 8; ++round) {
        const Game saved_game = game;
        const std::uint64_t then = game.fingerprint(tracker);
        ASSERT_OK(saved.copy_from(tracker));
        const auto first = play(game, tracker, 9);
        Game guess = game;
        guess.options = {.memory_seconds = sl::unlimited};
        play(guess, tracker, 5 * round);

        ASSERT_OK(tracker.copy_from(saved));
        ASSERT_EQ(saved_game.fingerprint(tracker), then);
        game = saved_game;
        ASSERT_EQ(play(game, tracker, 9), first);
        game = saved_game;
        ASSERT_EQ(play(game, saved, 9), first);
    }
}

// The snapshot has no memories, and each replay makes many.
TEST(TrackingState, ARollbackLoopStopsAllocating) {
    CountingAllocator memory;
    Game start(busy);
    sl::Tracker3 tracker(memory.allocator()), saved;
    play(start, saved, 1);
    std::size_t requests = 0;
    for (int replay = 0; replay < 6; ++replay) {
        if (replay == 4)
            requests = memory.requests();
        Game game = start;
        ASSERT_OK(tracker.copy_from(saved));
        play(game, tracker, 20);
    }
    EXPECT_EQ(memory.requests(), requests);
}

TEST(TrackingState, MovesAndSelfCopiesKeepEverything) {
    CountingAllocator memory, other_memory;
    Game game(busy), twin_game(busy), other_game({.seed = 2});
    sl::Tracker3 tracker(memory.allocator()), twin, last(other_memory.allocator());
    ASSERT_EQ(play(game, tracker, 10), play(twin_game, twin, 10));
    play(other_game, last, 2);
    ASSERT_OK(tracker.copy_from(tracker));
    sl::Tracker3 moved(std::move(tracker));
    last = std::move(moved);
    EXPECT_EQ(other_memory.live_bytes(), 0U);
    EXPECT_EQ(play(game, last, 10), play(twin_game, twin, 10));
}

TEST(TrackingState, ReorderingTheArraysChangesNothingButIndices) {
    support::Script script = busy;
    script.two_rosters = script.grouped = script.restless = true;
    Game game(script);
    script.shuffled = true;
    Game shuffled_game(script);
    sl::Tracker3 tracker, shuffled;
    EXPECT_EQ(play(game, tracker, 100), play(shuffled_game, shuffled, 100));
    EXPECT_FALSE(std::ranges::equal(game.frame().target_ids, shuffled_game.frame().target_ids));
}

TEST_ON_EVERY_BACKEND(TrackingState, EveryBackEndGivesTheScalarBits) {
    support::Script script = busy;
    script.restless = script.shaped = true;
    Game game(script), scalar_game(script);
    sl::Tracker3 tracker, scalar;
    const auto prints = play(game, tracker, 40);
    ASSERT_OK(sl::set_backend(sl::Backend::scalar));
    EXPECT_EQ(play(scalar_game, scalar, 40), prints);
}

} // namespace
