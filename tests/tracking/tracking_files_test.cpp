// Every release must load the files in saved/ and play on from them. Never replace one: a new version of the
// format adds its own.
#include "support/harness.hpp"
#include "support/hash.hpp"
#include "support/tracking_game.hpp"

namespace {

constexpr std::uint8_t version1_2d[] = {
#include "version1_2d.inc"
};
constexpr std::uint8_t version1_3d[] = {
#include "version1_3d.inc"
};
constexpr std::uint8_t version2_2d[] = {
#include "version2_2d.inc"
};
constexpr std::uint8_t version2_3d[] = {
#include "version2_3d.inc"
};

template <int D>
std::uint64_t play_on_from(std::span<const std::uint8_t> file,
                           const support::Script& script = support::saved_game) {
    support::TrackingGame<D> game(script);
    sl::Tracker<D> never_saved, loaded;
    for (int frame = 0; frame < support::frames_before_saving; ++frame)
        game.play(never_saved);
    EXPECT_OK(loaded.load(std::as_bytes(file)));
    EXPECT_EQ(game.fingerprint(loaded), game.fingerprint(never_saved));
    support::TrackingGame<D> resumed = game;
    support::Hash hash;
    for (int frame = 0; frame < 30; ++frame) {
        const std::uint64_t print = resumed.play(loaded);
        EXPECT_EQ(print, game.play(never_saved)) << frame;
        hash.add(print);
    }
    return hash.value();
}

TEST(TrackingSaved, FilesOfVersion1LoadAndPlayOn) {
    EXPECT_EQ(play_on_from<2>(version1_2d), 0x4ff16afb2a304554U);
    EXPECT_EQ(play_on_from<3>(version1_3d), 0x8a7a0e99b6e4c966U);
}

TEST(TrackingSaved, FilesOfVersion2LoadAndPlayOn) {
    EXPECT_EQ(play_on_from<2>(version2_2d, support::saved_game_of_version_2), 0x062939c9c67910f9U);
    EXPECT_EQ(play_on_from<3>(version2_3d, support::saved_game_of_version_2), 0xf742e19e18ff014dU);
}

} // namespace
