// The sums with their tasks out of order, and on threads of their own for ThreadSanitizer to watch.
#include "queries/sum_case.hpp"
#include "support/executors.hpp"

namespace support {
namespace {

/// Enough pairs to share out, in rows from empty to longer than can be sorted in the lanes.
template <int D>
struct SummedCrowd {
    SummedCrowd(std::uint32_t observers, bool sorted)
        : world({.dimension = D,
                 .observers = observers,
                 .targets = 3000,
                 .neighbours = 60'000 / observers + 60,
                 .ranges = Ranges::few_unlimited,
                 .angles = Angles::wide}) {
        EXPECT_OK(sight.update(observers_in<D>(world), targets_in<D>(world), {.sorted = sorted}));
    }

    World world;
    sl::Perception<D> sight;
};

template <int D>
void expect_serial_sums(std::uint32_t observers, std::uint64_t seed) {
    const SummedCrowd<D> crowd(observers, seed % 3 == 0);
    SumCase<D> given(crowd.world, crowd.sight, seed);
    const SumResults serial = given.run(crowd.sight);
    for (const auto& [order, threads] :
         {std::pair{Order::at_once, 2U}, {Order::falling, 3U}, {Order::at_once, 64U}}) {
        Scheduler scheduler(order, threads);
        given.filter.executor = scheduler.executor();
        EXPECT_TRUE(given.run(crowd.sight) == serial) << threads << " threads, seed " << seed;
        EXPECT_GT(scheduler.tasks_run(), 1U) << crowd.sight.pair_count() << " pairs are too few to share out";
    }
}

TEST(SumThreads, GiveTheSerialResult) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        expect_serial_sums<2>(seed % 2 == 0 ? 4501 : 131, seed);
        expect_serial_sums<3>(seed % 2 == 0 ? 321 : 1024, seed + 4);
    }
}

TEST(SumThreads, MayReadTheSamePairsAtOnceAndLeaveTheirOrderAlone) {
    constexpr std::uint32_t callers = 4;
    const SummedCrowd<2> crowd(1000, false);
    const auto all_rows = [&] {
        std::vector<std::uint32_t> targets;
        for (std::size_t i = 0; i < crowd.sight.observer_count(); ++i)
            std::ranges::copy(crowd.sight.targets_of(i), std::back_inserter(targets));
        return targets;
    };
    const std::vector<std::uint32_t> rows_before = all_rows();
    std::deque<SumCase<2>> given;
    for (std::uint32_t i = 0; i < callers; ++i)
        given.emplace_back(crowd.world, crowd.sight, i);
    SumResults at_once[callers];
    auto call = [&](std::uint32_t i) { at_once[i] = given[i].run(crowd.sight); };
    Scheduler scheduler(Order::at_once, callers);
    const sl::Executor threads = scheduler.executor();
    threads.run(
        threads.context, callers,
        [](void* data, std::uint32_t i) { (*static_cast<decltype(call)*>(data))(i); }, &call);
    for (std::uint32_t i = 0; i < callers; ++i)
        EXPECT_TRUE(at_once[i] == given[i].run(crowd.sight)) << "caller " << i;
    EXPECT_TRUE(all_rows() == rows_before);
}

} // namespace
} // namespace support
