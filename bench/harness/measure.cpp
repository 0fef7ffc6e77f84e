#include "harness/measure.hpp"

#include "harness/random.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <stdexcept>

namespace bench {
namespace {

// Short enough that most samples see no interrupt, long enough that reading the clock is lost in one.
constexpr double sample_seconds = 0.4e-3;
// A call this long outruns the caches, so a warm-up would only double its cost.
constexpr double long_call_seconds = 0.05;
// A call this long averages the noise by itself, and is timed once.
constexpr double very_long_call_seconds = 3;

struct Plan {
    const Contender* contender;
    long warm_up_calls;
    long calls;
    int rounds;
};

double seconds_of(const Contender& contender, long calls) {
    const auto start = std::chrono::steady_clock::now();
    for (long i = 0; i < calls; ++i)
        contender.run();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double seconds_per_warm_call(const Contender& contender) {
    for (long calls = 1;; calls *= 4) {
        const double seconds = std::min(seconds_of(contender, calls), seconds_of(contender, calls));
        if (seconds >= sample_seconds / 8)
            return seconds / static_cast<double>(calls);
    }
}

Plan check_and_plan(const Contender& contender, int rounds, double budget_seconds) try {
    must(sl::set_backend(contender.backend));
    double call = seconds_of(contender, 1);
    if (contender.check)
        contender.check();
    if (call < long_call_seconds * 4)
        call = seconds_per_warm_call(contender);

    const long calls = std::lround(std::ceil(sample_seconds / call));
    const long warm_up_calls = call < long_call_seconds ? (calls + 3) / 4 : 0;
    const double affordable = budget_seconds / (call * static_cast<double>(calls + warm_up_calls));
    const double fewest = std::min(rounds, call < very_long_call_seconds ? 3 : 1);
    return {&contender, warm_up_calls, calls,
            static_cast<int>(std::clamp<double>(affordable, fewest, rounds))};
} catch (const std::runtime_error& error) {
    fail(contender.name + ": " + error.what());
}

// The warm-up is there because the contender before has left its own data in the caches, and perhaps the wide
// vector units asleep.
[[gnu::noinline]] void take_sample(benchmark::State& state, const Plan& plan) {
    must(sl::set_backend(plan.contender->backend));
    seconds_of(*plan.contender, plan.warm_up_calls);
    const std::function<void()>& run = plan.contender->run;
    for ([[maybe_unused]] auto iteration : state)
        run();
}

// Where the stack falls in its page can change a loop's time, and would otherwise be one draw for the
// process.
void take_sample_lower_down(benchmark::State& state, const Plan* plan, std::size_t stack_bytes) {
    void* gap = __builtin_alloca(stack_bytes + 1);
    take_sample(state, *plan);
    benchmark::DoNotOptimize(gap);
}

struct Collector : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            nanoseconds_per_call[run.run_name.function_name].push_back(run.GetAdjustedRealTime());
    }

    Samples nanoseconds_per_call;
};

} // namespace

Samples measure(const std::vector<Contender>& contenders, int rounds, double seconds_per_contender) {
    std::vector<Plan> plans;
    for (const Contender& contender : contenders)
        plans.push_back(check_and_plan(contender, rounds, seconds_per_contender));

    // Google Benchmark runs in the order of registration. That is shuffled, so that no contender always
    // inherits the same one's clock speed, and a slow contender's few rounds are spread evenly.
    Random random;
    std::vector<const Plan*> order;
    for (int round = 0; round < rounds; ++round) {
        order.clear();
        for (const Plan& plan : plans)
            if ((round * plan.rounds + rounds / 2) % rounds < plan.rounds) {
                order.push_back(&plan);
                std::swap(order.back(), order[random.below(order.size())]);
            }
        for (const Plan* plan : order)
            benchmark::RegisterBenchmark(plan->contender->name.c_str(), take_sample_lower_down, plan,
                                         random.below(4096))
                ->Iterations(plan->calls);
    }
    Collector collector;
    benchmark::RunSpecifiedBenchmarks(&collector, ".");
    benchmark::ClearRegisteredBenchmarks();
    must(sl::set_backend(own_backend()));

    Samples samples = std::move(collector.nanoseconds_per_call);
    for (const Contender& contender : contenders)
        for (double& sample : samples.at(contender.name))
            sample /= contender.units;
    return samples;
}

double median(std::vector<double> values) {
    std::sort(values.begin(), values.end());
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double time_ratio(const std::vector<double>& over, const std::vector<double>& under) {
    if (over.size() != under.size())
        return median(over) / median(under);
    std::vector<double> ratios(over.size());
    std::transform(over.begin(), over.end(), under.begin(), ratios.begin(), std::divides());
    return median(ratios);
}

} // namespace bench
