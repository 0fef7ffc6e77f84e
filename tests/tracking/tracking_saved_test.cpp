// Saved bytes: old ones go on loading, and bad ones are refused.
#include "support/harness.hpp"
#include "support/random.hpp"
#include "support/tracking_calls.hpp"

#include <algorithm>

namespace {

using support::saved_bytes;

template <int D>
std::vector<std::byte> some_saved_bytes(std::uint64_t seed) {
    support::Random random(seed);
    support::Tally tally;
    return support::check_tracker_calls<D>([&](std::uint32_t bound) { return random.below(bound); }, 60,
                                           tally);
}

template <int D>
bool loads(std::span<const std::byte> bytes) {
    support::Random random(bytes.size());
    return support::check_tracker_load<D>(bytes, [&](std::uint32_t bound) { return random.below(bound); });
}

TEST(TrackingSaved, ANewTrackerSavesAndEmptiesAnother) {
    const std::vector<std::byte> bytes = saved_bytes(sl::Tracker2());
    EXPECT_EQ(bytes.size(), 120U);
    EXPECT_TRUE(loads<2>(bytes));
}

TEST(TrackingSaved, SaveWritesItsSizeAndNoMoreOrNothing) {
    sl::Tracker3 tracker;
    const std::vector<std::byte> bytes = some_saved_bytes<3>(1), blank(bytes.size() + 1, std::byte{7});
    ASSERT_OK(tracker.load(bytes));
    std::vector<std::byte> room = blank;
    EXPECT_EQ(tracker.save(std::span(room).first(bytes.size() - 1)), sl::Status::size_mismatch);
    EXPECT_EQ(room, blank);
    ASSERT_OK(tracker.save(room));
    EXPECT_TRUE(std::equal(bytes.begin(), bytes.end(), room.begin()) && room.back() == blank.back());
    EXPECT_TRUE(loads<3>(room));
}

TEST(TrackingSaved, CutDamagedForeignAndNewerBytesAreRefused) {
    const std::vector<std::byte> bytes = some_saved_bytes<2>(2);
    ASSERT_TRUE(loads<2>(bytes));
    EXPECT_FALSE(loads<3>(bytes));
    for (std::size_t at = 0; at < bytes.size(); at += at < 64 ? 1 : 7) {
        std::vector<std::byte> damaged = bytes;
        damaged[at] ^= std::byte{1} << at % 8;
        EXPECT_FALSE(loads<2>(damaged)) << at;
        damaged.assign(bytes.data(), bytes.data() + at);
        EXPECT_FALSE(loads<2>(damaged)) << at;
        support::reseal(damaged);
        EXPECT_FALSE(loads<2>(damaged)) << at;
    }
    std::vector<std::byte> newer = bytes;
    support::reseal(newer);
    EXPECT_EQ(newer, bytes) << "the checksum is not the one that the manual names";
    newer[4] = std::byte{3};
    support::reseal(newer);
    EXPECT_FALSE(loads<2>(newer));
}

TEST(TrackingSaved, DamageUnderARightChecksumIsRefusedOrHarmless) {
    std::size_t taken = 0, refused = 0;
    for (std::uint64_t seed = 0; seed < support::scaled(40, 4); ++seed) {
        const std::vector<std::byte> bytes = some_saved_bytes<3>(seed);
        support::Random random(seed);
        for (int trial = 0; trial < 200; ++trial) {
            std::vector<std::byte> damaged = bytes;
            damaged[random.below(static_cast<std::uint32_t>(bytes.size()))] =
                static_cast<std::byte>(random.below(random.one_in(2) ? 256 : 8));
            support::reseal(damaged);
            ++(loads<3>(damaged) ? taken : refused);
        }
    }
    EXPECT_GT(std::min(taken, refused), 100U);
}

} // namespace
