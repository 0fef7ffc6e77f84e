// The bits of tracking and visibility. Record a new hash only while the tests against the model pass. This is
// also built with -ffast-math, so it does no float arithmetic of its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/tracking_calls.hpp"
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
    EXPECT_EQ(hash_of_saved_bytes<2>(), 0x47b8cfe628e84161U);
    EXPECT_EQ(hash_of_saved_bytes<3>(), 0x46ec26d4cee40405U);
}

} // namespace
