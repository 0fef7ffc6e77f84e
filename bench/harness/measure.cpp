#include "harness/measure.hpp"

#include "harness/random.hpp"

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
    int repetitions;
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

Plan check_and_plan(const Contender& contender, int repetitions, double budget_seconds) try {
    must(contender.set_backend(contender.backend));
    if (contender.prepare)
        contender.prepare();
    double call = seconds_of(contender, 1);
    if (contender.check)
        contender.check();
    if (call < long_call_seconds)
        call = seconds_per_warm_call(contender);

    const long calls = std::lround(std::ceil(sample_seconds / call));
    const long warm_up_calls = call < long_call_seconds ? (calls + 3) / 4 : 0;
    const double affordable = budget_seconds / (call * static_cast<double>(calls + warm_up_calls));
    const double fewest = std::min(repetitions, call < very_long_call_seconds ? 3 : 1);
    return {&contender, warm_up_calls, calls,
            static_cast<int>(std::clamp<double>(affordable, fewest, repetitions))};
} catch (const std::runtime_error& error) {
    fail(contender.name + ": " + error.what());
}

// The warm-up is there because the contender before has left its own data in the caches, and perhaps the wide
// vector units asleep.
[[gnu::noinline]] void take_sample(benchmark::State& state, const Plan& plan) {
    must(plan.contender->set_backend(plan.contender->backend));
    seconds_of(*plan.contender, plan.warm_up_calls);
    const std::function<void()>& run = plan.contender->run;
    for ([[maybe_unused]] auto iteration : state)
        run();
}

// Where the stack falls in its page can change a loop's time, and would otherwise be one draw for the
// process.
void take_sample_lower_down(benchmark::State& state, const Plan* plan, Random* random) {
    void* gap = __builtin_alloca(random->below(4096) + 1);
    take_sample(state, *plan);
    benchmark::DoNotOptimize(gap);
}

struct Medians : benchmark::BenchmarkReporter {
    bool ReportContext(const Context& /*context*/) override { return true; }
    void ReportRuns(const std::vector<Run>& runs) override {
        for (const Run& run : runs)
            if (run.aggregate_name == "median" || run.repetitions == 1)
                by_name.emplace(run.run_name.function_name, run);
    }

    std::map<std::string, Run> by_name;
};

// Without this, Google Benchmark runs all of one contender's repetitions together.
void interleave_repetitions() {
    static char program[] = "sightlane_bench", flag[] = "--benchmark_enable_random_interleaving=true";
    static char* arguments[] = {program, flag};
    static int count = 2;
    benchmark::Initialize(&count, arguments);
}

} // namespace

std::vector<Run> measure(const std::string& path, const std::vector<Contender>& contenders, int repetitions,
                         double seconds_per_contender) {
    std::vector<Plan> plans;
    for (const Contender& contender : contenders)
        plans.push_back(check_and_plan(contender, repetitions, seconds_per_contender));

    Random random;
    const auto name_of = [&](const Contender& contender) { return path + "/" + contender.name; };
    for (const Plan& plan : plans)
        benchmark::RegisterBenchmark(name_of(*plan.contender).c_str(), take_sample_lower_down, &plan, &random)
            ->Iterations(plan.calls)
            ->Repetitions(plan.repetitions);
    interleave_repetitions();
    Medians medians;
    benchmark::RunSpecifiedBenchmarks(&medians, ".");
    benchmark::ClearRegisteredBenchmarks();
    must(sl::set_backend(own_backend()));

    std::vector<Run> runs;
    for (const Contender& contender : contenders)
        runs.push_back(medians.by_name.at(name_of(contender)));
    return runs;
}

} // namespace bench
