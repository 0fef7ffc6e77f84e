// `last_failure`, and what the core's own refusals say.
#include "core/failed_with.hpp"
#include "support/counting_allocator.hpp"
#include "support/executors.hpp"

#include <sightlane/buffers.hpp>
#include <sightlane/perception.hpp>
#include <sightlane/selection.hpp>

#include <vector>

namespace support {
namespace {

TEST(LastFailure, OutlastsACallThatSucceeds) {
    const sl::Status status = sl::set_backend(static_cast<sl::Backend>(99));
    float out[1];
    ASSERT_OK(sl::for_each_range(
        {}, 1, [&](sl::Range) { return sl::select(sl::MaskView(), 1.0F, 2.0F, std::span(out, 0)); }));
    EXPECT_TRUE(failed_with(status, sl::Status::unsupported_backend, "backend is one that"));
}

TEST(LastFailure, NamesWhatIsWrongWithAnAllocator) {
    CountingAllocator counting;
    sl::Allocator half = counting.allocator();
    half.deallocate = nullptr;
    EXPECT_TRUE(invalid_for(sl::Perception2(half).update({}, {}), "the allocator has only one"));
    counting.fail_after(0);
    EXPECT_TRUE(failed_with(sl::Perception2(counting.allocator()).update({}, {}), sl::Status::out_of_memory,
                            "the allocator returned null on this object's first use"));
}

TEST(LastFailure, NamesWhatIsWrongWithAConeThatIsStored) {
    const sl::Cone good, bad = sl::Cone::from_fov_degrees(361);
    sl::ConeBuffer cones(3);
    EXPECT_TRUE(invalid_for(cones.push_back(bad), "the cone for push_back is not a valid cone"));
    EXPECT_TRUE(invalid_for(cones.set(2, bad), "the cone for set is not a valid cone", 2));
    EXPECT_TRUE(invalid_for(cones.set(3, good), "i is past the end", 3));
    EXPECT_TRUE(invalid_for(cones.subspan(2, 2).set(0, good), "the ConeSpan is a null array"));
}

TEST(LastFailure, NamesANullJob) {
    EXPECT_TRUE(invalid_for(sl::for_each_range({}, 10, nullptr, nullptr), "job is null"));
}

/// Calls `body(executor)` for one thread and for many, with the tasks in every order.
template <class Body>
void with_every_schedule(Body body) {
    for (const Order order : {Order::rising, Order::falling, Order::shuffled, Order::at_once})
        for (const std::uint32_t threads : {1U, 2U, 5U}) {
            Scheduler scheduler(order, threads);
            SCOPED_TRACE(testing::Message() << threads << " threads in order " << static_cast<int>(order));
            body(scheduler.executor());
        }
}

TEST(LastFailure, OfTheLowestRangeCountsFromTheStartOfTheWholeArrays) {
    constexpr std::size_t count = 24'000;
    std::vector<std::uint32_t> indices(count);
    indices[13'001] = indices[23'000] = 1;
    std::vector<float> source(1), out(count);
    sl::ConeBuffer cones(count);
    with_every_schedule([&](const sl::Executor& executor) {
        const auto gather = [&](sl::Range r) {
            return sl::gather(source, std::span(indices).subspan(r.first, r.count),
                              std::span(out).subspan(r.first, r.count));
        };
        EXPECT_TRUE(invalid_for(sl::for_each_range(executor, count, gather), "indices holds", 13'001));
        const auto set_last = [&](sl::Range r) {
            return r.first + r.count == count ? cones.set(count - 1, sl::Cone::from_cosine(2))
                                              : sl::Status::ok;
        };
        EXPECT_TRUE(
            invalid_for(sl::for_each_range(executor, count, set_last), "the cone for set", count - 1));
        const auto too_short = [&](sl::Range r) {
            return r.first + r.count == count ? sl::gather(source, indices, {}) : sl::Status::ok;
        };
        EXPECT_TRUE(mismatch_for(sl::for_each_range(executor, count, too_short), "indices differs"));
    });
}

TEST(LastFailure, OfAJobsOwnStatusIsNeverAnOlderCause) {
    constexpr std::size_t count = 24'000;
    with_every_schedule([&](const sl::Executor& executor) {
        // Of the same status: one before the call, and one in each range after the first.
        ASSERT_EQ(sl::for_each_range({}, 1, nullptr, nullptr), sl::Status::invalid_argument);
        const auto first_makes_it_up = [](sl::Range r) {
            return r.first == 0 ? sl::Status::invalid_argument : sl::ConeSpan().set(0, {});
        };
        EXPECT_TRUE(invalid_for(sl::for_each_range(executor, count, first_makes_it_up), "job returned", 0));

        std::size_t last_start = 0;
        const auto last_changes_it = [&](sl::Range r) {
            if (r.first + r.count != count || sl::ConeSpan().set(0, {}) == sl::Status::ok)
                return sl::Status::ok;
            last_start = r.first;
            return sl::Status::overlap;
        };
        const sl::Status status = sl::for_each_range(executor, count, last_changes_it);
        EXPECT_TRUE(failed_with(status, sl::Status::overlap, "job returned", last_start));
    });
}

} // namespace
} // namespace support
