// The bits of tracking and visibility. Record a new hash only while the tests against the model pass. This is
// also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/tracking_calls.hpp"
#include "support/tracking_game.hpp"

namespace {

/// Of a plain game, and then of one with a cone for each observer and changing options.
template <int D>
std::uint64_t hash_of_games(support::Script script) {
    script.most_delay = 2;
    script.options.occlusion = true;
    script.options.ray_budget = 60;
    script.options.fill_per_second = 8;
    const bool shaped = script.shaped;
    support::Hash hash;
    for (const bool elaborate : {false, true}) {
        script.varied = script.restless = elaborate;
        script.shaped = shaped && elaborate;
        support::TrackingGame<D> game(script);
        sl::Tracker<D> tracker;
        for (int frame = 0; frame < 40; ++frame)
            hash.add(game.play(tracker));
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, Tracking) {
    EXPECT_EQ(hash_of_games<2>({.shaped = true}), 0x92280cf5254ec9d5U);
    EXPECT_EQ(hash_of_games<3>({.shaped = true}), 0xb7636d24611d91a7U);
}

// Points, with no fill on gain and no floor at the cone's edge. Every release gives these bits.
TEST_ON_EVERY_BACKEND(Golden, TrackingWithTheBareMeter) {
    const support::Script bare{.gains_only_ahead = true,
                               .options = {.fill_on_gain = false, .edge_visibility = 0}};
    EXPECT_EQ(hash_of_games<2>(bare), 0x9d95eb97e4926368U);
    EXPECT_EQ(hash_of_games<3>(bare), 0x286c50890656f938U);
}

TEST_ON_EVERY_BACKEND(Golden, TrackingWithHoldingAndOldNews) {
    const support::Script sliced{.eventful = true, .sliced = true, .options = {.lose_after_seconds = 0.25F}};
    EXPECT_EQ(hash_of_games<2>(sliced), 0x35359a32b0dffb47U);
    EXPECT_EQ(hash_of_games<3>(sliced), 0x5527cf74b84488d0U);
}

template <int D>
std::uint64_t hash_of_saved_bytes() {
    support::TrackingGame<D> game(support::saved_game);
    sl::Tracker<D> tracker;
    support::Hash hash;
    for (int frame = 0; frame < 40; ++frame) {
        hash.add(game.play(tracker));
        for (const std::byte byte : support::saved_bytes(tracker))
            hash.add(static_cast<std::uint64_t>(byte));
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, SavedTrackers) {
    EXPECT_EQ(hash_of_saved_bytes<2>(), 0x05cf0c31c17cdc85U);
    EXPECT_EQ(hash_of_saved_bytes<3>(), 0xf7a5781e908b90b4U);
}

} // namespace
