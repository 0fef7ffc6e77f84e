// The sizes at which a tracker changes its ways: long rows, many cones, many memories and many pairs.
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"
#include "support/tracking_calls.hpp"

#include <sightlane/buffers.hpp>

#include <algorithm>

namespace {

/// Target i stands at (i, 0), and every observer looks along that line. The ids come in no order.
struct Parade {
    Parade(std::size_t observer_count, std::size_t target_count) {
        eye.resize(observer_count);
        cones.resize(observer_count);
        position.resize(target_count);
        for (std::size_t i = 0; i < observer_count; ++i) {
            observer_ids.push_back(random.next());
            aim(i, 0, 0);
        }
        for (std::size_t i = 0; i < target_count; ++i) {
            target_ids.push_back(random.next());
            position.set(i, {static_cast<float>(i), 0});
        }
    }

    /// Puts `count` targets in view, from `first` on.
    void aim(std::size_t observer, std::uint32_t first, std::uint32_t count) {
        eye.set(observer, {static_cast<float>(first) - 0.5F, 0});
        EXPECT_OK(cones.set(observer, sl::Cone::from_fov_degrees(90, static_cast<float>(count) + 0.25F)));
    }

    std::uint64_t& any(std::vector<std::uint64_t>& ids) {
        return ids[random.below(static_cast<std::uint32_t>(ids.size()))];
    }

    [[nodiscard]] sl::Observers2 observers() const {
        return {.eye = eye, .forward = sl::Vec2{1, 0}, .cone = cones};
    }
    [[nodiscard]] sl::TrackingFrame frame() const {
        return {.seconds = seconds, .observer_ids = observer_ids, .target_ids = target_ids, .grouped = true};
    }
    sl::Status update(sl::Tracker2& tracker) const {
        return tracker.update(observers(), {.position = position}, frame(), options);
    }

    /// Checks the update that the tracker has just made, and answers its rays.
    void check(sl::Tracker2& tracker) {
        ASSERT_NO_THROW(model.check_update(observers(), {.position = position}, frame(), options, tracker));
        clear.resize(tracker.rays().size());
        for (std::size_t i = 0; i < clear.size(); ++i)
            clear.set(i, !random.one_in(8));
        ASSERT_OK(tracker.answer(tracker.rays().ticket, clear));
        model.answer(tracker.rays().ticket, clear);
        seconds += 0.125;
    }

    support::Random random{1};
    std::vector<std::uint64_t> observer_ids, target_ids;
    sl::VecBuffer<2> eye, position;
    sl::ConeBuffer cones;
    double seconds = 0;
    sl::TrackingOptions options;
    sl::MaskBuffer clear;
    support::Tally tally;
    support::TrackingModel<2> model{tally};
};

TEST_ON_EVERY_BACKEND(TrackingSizes, ARowMayGoFromAnyLengthToAnyOther) {
    constexpr std::uint32_t lengths[] = {0, 1, 15, 16, 17, 31, 32, 33, 50};
    constexpr std::size_t kinds = std::size(lengths);
    Parade parade(kinds * kinds, 110);
    parade.options.memory_seconds = 0;
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    const auto show = [&](auto length_of, std::uint32_t first) {
        std::size_t pairs = 0;
        for (std::size_t i = 0; i < kinds * kinds; ++i) {
            parade.aim(i, first + parade.random.below(3), length_of(i));
            pairs += length_of(i);
        }
        ASSERT_OK(parade.update(tracker));
        ASSERT_EQ(tracker.pair_count(), pairs);
        parade.check(tracker);
    };
    for (std::size_t round = 0; round < support::scaled(2); ++round) {
        show([&](std::size_t i) { return lengths[i % kinds]; }, 0);
        show([&](std::size_t i) { return lengths[i / kinds]; }, 0);
        parade.observer_ids[40] = parade.random.next();
        parade.target_ids[9] = parade.random.next();
        parade.options.occlusion = true;
    }
    // Every pair is replaced, which makes the most edits that rows of each length can.
    for (const std::uint32_t length : {16U, 32U})
        for (const std::uint32_t first : {0U, 50U})
            show([&](std::size_t /*observer*/) { return length; }, first);
    show([](std::size_t /*observer*/) { return 0U; }, 0);
}

TEST(TrackingSizes, AnAgentMayHaveMoreConesThanAWordHasBits) {
    Parade parade(72, 24);
    parade.options = {.occlusion = true, .ray_budget = 150, .fill_per_second = 4};
    parade.target_ids[3] = parade.target_ids[4];
    sl::Tracker2 tracker;
    for (const std::size_t cones : {70U, 70U, 70U, 33U, 33U, 32U, 65U, 65U, 1U, 64U, 64U, 0U}) {
        SCOPED_TRACE(cones);
        for (std::size_t i = 0; i < 72; ++i) {
            parade.observer_ids[i] = i < cones ? 40 : 2 * i + 1;
            const std::uint32_t first = parade.random.below(4);
            parade.aim(i, first, parade.random.below(8));
        }
        ASSERT_OK(parade.update(tracker));
        ASSERT_NO_FATAL_FAILURE(parade.check(tracker));
    }
}

// Few memories change in an update, so that moving them to a larger table or clearing out the superseded ones
// takes many updates, and everything else happens meanwhile.
TEST(TrackingSizes, ManyMemoriesSurviveEveryCallWhileTheyAreTidied) {
    Parade parade(12, 160);
    parade.options = {.occlusion = true, .fill_per_second = 4, .drain_per_second = 0.25F};
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator()), copy;
    std::size_t most = 0;
    for (std::uint32_t frame = 0; frame < support::scaled(240, 100); ++frame) {
        SCOPED_TRACE(frame);
        parade.options.memory_seconds = frame % 80 < 60 ? 12.0F : 6.0F;
        for (std::uint32_t i = 0; i < 12; ++i)
            if (parade.random.one_in(4))
                parade.aim(i, parade.random.below(frame % 80 < 40 ? 150 : 12), 6);
        std::vector<sl::Stimulus2> noises;
        while (noises.size() < (frame % 80 == 0 ? 900U : 4U))
            noises.push_back({parade.any(parade.observer_ids), parade.any(parade.target_ids), {1, 2}, 1});
        for (const sl::Stimulus2& noise : noises)
            parade.model.stimulate(noise);
        const std::uint64_t observer = parade.any(parade.observer_ids),
                            target = parade.any(parade.target_ids);
        const std::uint64_t unwanted = frame % 5 == 0 ? parade.any(parade.target_ids) : 0;
        parade.model.forget({observer, target});
        parade.model.forget_target(unwanted);
        parade.model.shift_origin({1, 0});
        for (sl::Tracker2* each : {&tracker, &copy}) {
            ASSERT_OK(each->stimulate(noises));
            ASSERT_OK(each->forget(observer, target));
            ASSERT_OK(each->forget_target(unwanted));
            ASSERT_OK(each->shift_origin({1, 0}));
        }
        if (frame % 17 == 16)
            parade.any(parade.observer_ids) = parade.random.next();

        const std::vector<std::byte> before = support::saved_bytes(tracker);
        ASSERT_TRUE(support::saved_bytes(copy) == before);
        if (frame % 3 == 0) {
            ASSERT_OK(frame % 4 == 0 ? copy.load(before) : copy.copy_from(tracker));
        }
        // Each attempt gets one allocation further than the last.
        for (std::size_t grants = 0;;) {
            const std::size_t live = memory.live_bytes();
            memory.fail_after(grants);
            const sl::Status status = parade.update(tracker);
            if (status == sl::Status::ok)
                break;
            ASSERT_EQ(status, sl::Status::out_of_memory);
            ASSERT_TRUE(support::saved_bytes(tracker) == before);
            grants = memory.live_bytes() != live ? 0 : grants + 1;
        }
        memory.fail_after(support::CountingAllocator::never);
        ASSERT_OK(parade.update(copy));
        ASSERT_NO_FATAL_FAILURE(parade.check(tracker));
        ASSERT_OK(copy.answer(copy.rays().ticket, parade.clear));
        most = std::max(most, tracker.contact_count(observer));
    }
    EXPECT_GT(most, 80U);
    for (const char* what : {"calmed", "resumed", "forgotten", "backdated"})
        EXPECT_GT(parade.tally[what], 50U) << what;
}

// The superseded ones are unlinked in the middle of the expiry, once they outnumber what is left.
TEST(TrackingSizes, ARenewedMemoryOutlastsManyThatExpire) {
    Parade parade(1, 0);
    parade.options.memory_seconds = 0.25F;
    sl::Tracker2 tracker;
    for (std::uint64_t frame = 0; frame < 5; ++frame) {
        for (std::uint64_t i = 0; i < (frame == 0 ? 200U : frame == 1 ? 60U : 0U); ++i) {
            const sl::Stimulus2 noise{parade.observer_ids[0], frame == 0 ? i : i % 3, {}, 0.5F};
            ASSERT_OK(tracker.stimulate({&noise, 1}));
            parade.model.stimulate(noise);
        }
        ASSERT_OK(parade.update(tracker));
        ASSERT_NO_FATAL_FAILURE(parade.check(tracker));
        EXPECT_EQ(tracker.contact_count(parade.observer_ids[0]), frame < 3 ? 200U : frame == 3 ? 3U : 0U);
    }
}

// Each task packs its own seen pairs. The last runs first, so that one that writes too far is caught.
TEST_ON_EVERY_BACKEND(TrackingSizes, TasksListTheSameSeenTargets) {
    Parade parade(500, 80);
    sl::Tracker2 serial, tracker;
    support::Scheduler scheduler(support::Order::falling, 3);
    for (const float least : {0.0F, 0.5F, 1.0F, 0.0F}) {
        for (std::size_t i = 0; i < 500; ++i)
            parade.aim(i, parade.random.below(8), 55);
        parade.options = {.memory_seconds = 0, .min_visibility = least};
        parade.seconds += 1;
        ASSERT_OK(parade.update(serial));
        parade.options.query.executor = scheduler.executor();
        ASSERT_OK(parade.update(tracker));
        for (std::size_t i = 0; i < 500; ++i)
            ASSERT_TRUE(std::ranges::equal(tracker.targets_of(i), serial.targets_of(i))) << i;
    }
    EXPECT_GT(scheduler.tasks_run(), 8U);
}

// Each task's edits then fill its room, and the next task has already written what lies after it.
TEST_ON_EVERY_BACKEND(TrackingSizes, TasksMayReplaceEveryPair) {
    for (const std::uint32_t length : {13U, 40U}) {
        Parade parade(26'000 / length, 2 * length);
        sl::Tracker2 serial, tracker;
        support::Scheduler scheduler(support::Order::falling, 3);
        for (const std::uint32_t first : {0U, length}) {
            for (std::size_t i = 0; i < parade.eye.size(); ++i)
                parade.aim(i, first, length);
            parade.options = {};
            ASSERT_OK(parade.update(serial));
            parade.options.query.executor = scheduler.executor();
            ASSERT_OK(parade.update(tracker));
        }
        EXPECT_EQ(tracker.lost().size(), 26'000U);
        EXPECT_TRUE(support::saved_bytes(tracker) == support::saved_bytes(serial));
    }
}

TEST(TrackingSizes, ABurstOfPairsAndItsLossTakeBoundedMemory) {
    constexpr std::uint32_t side = 320, pairs = side * side;
    Parade parade(side, side);
    support::CountingAllocator memory;
    sl::Tracker2 tracker(memory.allocator());
    const auto show = [&](std::uint32_t count) {
        for (std::size_t i = 0; i < side; ++i)
            parade.aim(i, 0, count);
        EXPECT_OK(parade.update(tracker));
    };
    show(side);
    EXPECT_EQ(tracker.gained().size(), pairs);
    EXPECT_LE(memory.peak_bytes() / pairs, 96U);
    show(side);
    show(0);
    EXPECT_EQ(tracker.lost().size(), pairs);
    EXPECT_LE(memory.peak_bytes() / pairs, 200U);
}

} // namespace
