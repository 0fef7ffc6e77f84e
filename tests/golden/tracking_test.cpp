// The bits of tracking and visibility. Record a new hash only while the tests against the model pass. This is
// also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/tracking_game.hpp"

namespace {

template <int D>
std::uint64_t hash_of_games() {
    support::Hash hash;
    for (const bool elaborate : {false, true}) {
        support::TrackingGame<D> game(
            {.varied = elaborate,
             .shaped = elaborate,
             .restless = elaborate,
             .most_delay = 2,
             .options = {.occlusion = true, .ray_budget = 60, .fill_per_second = 8}});
        sl::Tracker<D> tracker;
        for (int frame = 0; frame < 40; ++frame)
            hash.add(game.play(tracker));
    }
    return hash.value();
}

TEST_ON_EVERY_BACKEND(Golden, Tracking) {
    EXPECT_EQ(hash_of_games<2>(), 0xd046b465d20acd78U);
    EXPECT_EQ(hash_of_games<3>(), 0x480e69c35b3b230dU);
}

} // namespace
