// A crowd on one point: what it may take, and that the memory comes back.
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/tracking_calls.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>
#include <numeric>
#include <string>

namespace {

/// Agents who see all round. Spread out, they stand in a line, and each sees its neighbours.
struct Spawn {
    explicit Spawn(std::size_t count) : together(count), ids(count) {
        std::iota(ids.begin(), ids.end(), std::uint64_t{1});
        for (std::size_t i = 0; i < count; ++i)
            apart.push_back({static_cast<float>(i), 0});
    }

    static sl::Observers2 observers_at(const sl::Vec2Buffer& places) {
        return {.eye = places, .cone = sl::Cone::from_fov_degrees(360, 1.5F), .self = sl::same_index};
    }
    sl::Status update(sl::Tracker2& tracker, const sl::Vec2Buffer& places) {
        return tracker.update(observers_at(places), {.position = places}, {seconds += 0.0625, ids, ids},
                              options);
    }
    static sl::Status update(sl::Perception2& sight, const sl::Vec2Buffer& places) {
        return sight.update(observers_at(places), {.position = places}, {.sorted = true});
    }

    /// Each update must give the right pairs, the one that shrinks too.
    template <class Object>
    void stay_apart(Object& object, int updates) {
        for (int i = 0; i < updates; ++i) {
            ASSERT_OK(update(object, apart)) << i;
            ASSERT_TRUE(std::ranges::equal(object.targets_of(7), std::vector{6U, 8U})) << i;
        }
    }

    sl::Vec2Buffer together, apart;
    std::vector<std::uint64_t> ids;
    sl::TrackingOptions options;
    double seconds = 0;
};

template <class Object>
void expect_a_burst_to_be_given_back(std::size_t agents, std::size_t most_bytes) {
    Spawn spawn(agents);
    support::CountingAllocator memory;
    Object object(memory.allocator());
    ASSERT_OK(spawn.update(object, spawn.together));
    spawn.stay_apart(object, 100);
    EXPECT_GT(memory.live_bytes(), 2 * most_bytes) << "too soon, or no burst";
    spawn.stay_apart(object, 400);
    EXPECT_LT(memory.live_bytes(), most_bytes);
    const std::size_t requests = memory.requests();
    spawn.stay_apart(object, 600);
    EXPECT_EQ(memory.requests(), requests);
}

TEST(Bursts, ATrackerGivesTheMemoryBackAndThenStopsAllocating) {
    const std::size_t agents = support::scaled(1000, 300);
    expect_a_burst_to_be_given_back<sl::Tracker2>(std::min<std::size_t>(agents, 1000), 2'000'000);
}

TEST(Bursts, SoDoesPerception) { expect_a_burst_to_be_given_back<sl::Perception2>(1000, 500'000); }

TEST(Bursts, ThePairsRoomComesBackWhileTheMemoriesLast) {
    Spawn spawn(300);
    spawn.options.memory_seconds = sl::unlimited;
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    ASSERT_OK(spawn.update(tracker, spawn.together));
    spawn.stay_apart(tracker, 300);
    EXPECT_EQ(tracker.contact_count(1), 299U);
    EXPECT_LT(memory.live_bytes(), 70U * 300 * 300);
}

TEST(Bursts, TheRoomOfManyMemoriesComesBackThoughThePairsWereFew) {
    Spawn spawn(20);
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    std::vector<sl::Stimulus2> noises;
    for (std::uint64_t stone = 0; stone < 50'000; ++stone)
        noises.push_back({1, 100 + stone, {}, 0.5F});
    ASSERT_OK(tracker.stimulate(noises));
    spawn.stay_apart(tracker, 100);
    EXPECT_GT(memory.live_bytes(), 2'000'000U);
    spawn.stay_apart(tracker, 400);
    EXPECT_LT(memory.live_bytes(), 200'000U);
}

// The pairs' room comes back after 256 updates, which copies the memories.
TEST(Bursts, MemoriesThatExpireJustAfterAShrinkComeBackToo) {
    for (const float updates : {255.0F, 256.0F, 257.0F}) {
        Spawn spawn(200);
        spawn.options.memory_seconds = updates / 16;
        support::CountingAllocator memory;
        sl::Tracker2 tracker(memory.allocator());
        ASSERT_OK(spawn.update(tracker, spawn.together));
        spawn.stay_apart(tracker, 600);
        EXPECT_LT(memory.live_bytes(), 400'000U) << updates;
    }
}

TEST(Bursts, ATeamTakesNoMoreMemoryOnManyThreads) {
    std::size_t bytes[2];
    for (const std::uint32_t threads : {1U, 16U}) {
        Spawn spawn(400);
        const std::vector<std::uint64_t> team(400, 0);
        support::Scheduler scheduler(support::Order::falling, threads);
        support::CountingAllocator memory;
        sl::Tracker2 tracker(memory.allocator());
        ASSERT_OK(tracker.update(Spawn::observers_at(spawn.together), {.position = spawn.together},
                                 {.observer_ids = team, .target_ids = spawn.ids, .grouped = true},
                                 {.query = {.executor = scheduler.executor()}}));
        bytes[threads / 16] = memory.live_bytes();
    }
    EXPECT_LT(bytes[1], bytes[0] + bytes[0] / 2);
}

TEST(Bursts, AFailedShrinkIsNoErrorAndIsTriedAgain) {
    for (const std::size_t grants : {0U, 1U, 20U}) {
        Spawn spawn(200), twin_spawn(200);
        spawn.options.memory_seconds = twin_spawn.options.memory_seconds = 0;
        support::CountingAllocator memory;
        sl::Tracker2 tracker(memory.allocator()), twin;
        ASSERT_OK(spawn.update(tracker, spawn.together));
        spawn.stay_apart(tracker, 100);
        const std::size_t held = memory.live_bytes();
        memory.fail_after(grants);
        spawn.stay_apart(tracker, 300);
        EXPECT_TRUE(memory.refusals() != 0 && memory.refusals() <= 2 && memory.live_bytes() >= held)
            << grants;
        memory.fail_after(support::CountingAllocator::never);
        spawn.stay_apart(tracker, 300);
        EXPECT_LT(memory.live_bytes(), held / 4);

        ASSERT_OK(twin_spawn.update(twin, twin_spawn.together));
        twin_spawn.stay_apart(twin, 700);
        EXPECT_TRUE(support::saved_bytes(tracker) == support::saved_bytes(twin));
    }
}

TEST(Bursts, ALoadThatComesBackEveryFewSecondsKeepsItsRoom) {
    Spawn spawn(200);
    spawn.options.memory_seconds = 1;
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    std::size_t requests = 0;
    for (int round = 0; round < 8; ++round) {
        requests = round <= 5 ? memory.requests() : requests;
        ASSERT_OK(spawn.update(tracker, spawn.together));
        spawn.stay_apart(tracker, 200);
    }
    EXPECT_EQ(memory.requests(), requests);
}

TEST(Bursts, TenThousandOnOnePointAreRefusedByDefaultBeforeMemoryIsTaken) {
    Spawn spawn(10'000);
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    EXPECT_EQ(spawn.update(tracker, spawn.together), sl::Status::too_many_pairs);
    EXPECT_NE(std::string(sl::last_failure().cause).find("spawn point"), std::string::npos);
    EXPECT_LT(memory.peak_bytes(), 8'000'000U);
    spawn.stay_apart(tracker, 1);

    // A limit of the game's own is the one that counts, so this gets as far as wanting the memory.
    spawn.options.query.max_pairs = 200'000'000;
    memory.fail_after(0);
    EXPECT_EQ(spawn.update(tracker, spawn.together), sl::Status::out_of_memory);
}

} // namespace
