// Every kernel in the table against its oracle.
#include "support/float_mode.hpp"
#include "support/harness.hpp"
#include "support/judge.hpp"
#include "support/oracle_maths.hpp"

#include <sightlane/vectors.hpp>

#include <map>

namespace table {
namespace {

constexpr std::size_t batch_size = 250;

struct Tally {
    struct Failure {
        std::size_t count = 0;
        double error = 0;
        std::string example;
    };

    void add(const Kernel& kernel, Trial trial) {
        const Verdict verdict = judge(kernel, trial);
        ++total;
        if (!verdict.decided)
            return;
        ++decided[trial.bit];
        if (verdict.error > 1) {
            Failure& failure = failures[verdict.what];
            if (verdict.error > failure.error)
                failure = {failure.count, verdict.error,
                           describe(kernel, trial) + " on " + to_string(sl::active_backend())};
            ++failure.count;
        }
        trial.bound *= 30;
        if (kernel.is_test() && !judge(kernel, trial).decided)
            ++near_an_edge[trial.bit];
    }

    void report() const {
        for (const auto& [what, failure] : failures)
            ADD_FAILURE() << what << ", in " << failure.count << " of " << total << "; at worst "
                          << failure.error << " times the error allowed:\n"
                          << failure.example;
    }

    std::size_t total = 0;
    std::size_t decided[2] = {}; ///< By the bit that the kernel gave.
    std::size_t near_an_edge[2] = {};
    std::map<std::string, Failure> failures;
};

/// Whether every length that the kernel meets is zero or at least 1e-30.
bool survives_flushing(const Kernel& kernel, const Trial& trial) {
    const auto too_short = [](double length) { return length != 0 && std::abs(length) < 1e-30; };
    for (std::size_t i = 0; i < kernel.roles.size(); ++i) {
        const Value v = trial.in[i];
        if (kernel.roles[i] == Role::cone ? too_short(v.y) || too_short(v.z)
                                          : too_short(std::hypot(norm(v), v.w)))
            return false;
        for (std::size_t j = 0; j < i; ++j)
            if (kernel.roles[i] == Role::position && kernel.roles[j] == Role::position &&
                too_short(norm(v - trial.in[j])))
                return false;
    }
    return true;
}

Results run_flushed(const Batch& batch) {
    const support::FlushToZero flush;
    return run(batch);
}

Tally sweep(const Kernel& kernel, std::size_t rounds, bool flushed) {
    support::Random random(flushed ? 2 : 1);
    Tally tally;
    for (std::size_t round = 0; round < rounds; ++round) {
        for (const Diet diet : diets) {
            Batch batch = draw(kernel, batch_size, diet, random);
            if (round % 2 == 1)
                move_to_edges(batch, random);
            std::optional<Results> judged;
            for (const sl::Backend backend : sl::available_backends()) {
                EXPECT_OK(sl::set_backend(backend));
                const Results results = flushed ? run_flushed(batch) : run(batch);
                for (std::size_t i = 0; i < batch.size; ++i) {
                    if (judged && same_bits(results, i, *judged, i))
                        continue;
                    Trial trial = trial_of(batch, results, i);
                    if (flushed)
                        trial.tiny = 0x1p-126;
                    if (!flushed || survives_flushing(kernel, trial))
                        tally.add(kernel, trial);
                }
                judged = results;
            }
        }
    }
    return tally;
}

TEST(KernelAccuracy, MeetsTheDeclaredBound) {
    for (const Kernel& kernel : kernels()) {
        SCOPED_TRACE(kernel.name);
        const Tally tally = sweep(kernel, support::scaled(50, 2), false);
        tally.report();

        // An oracle that seldom commits itself would pass anything.
        EXPECT_GT(tally.decided[0] + tally.decided[1], tally.total / 2);
        if (kernel.writes_mask()) {
            EXPECT_GT(std::min(tally.decided[0], tally.decided[1]), tally.total / 25);
        }
        if (kernel.is_test()) {
            EXPECT_GT(std::min(tally.near_an_edge[0], tally.near_an_edge[1]), tally.total / 1000);
        }
    }
}

TEST(KernelAccuracy, MeetsTheDeclaredBoundWithFlushToZero) {
    if (!support::FlushToZero::available())
        GTEST_SKIP() << "This CPU has no flush-to-zero mode";
    for (const Kernel& kernel : kernels()) {
        if (kernel.has(plain_ieee))
            continue;
        SCOPED_TRACE(kernel.name);
        const Tally tally = sweep(kernel, support::scaled(16), true);
        tally.report();
        EXPECT_GT(tally.decided[0] + tally.decided[1], tally.total / 2);
    }
}

TEST_ON_EVERY_BACKEND(KernelAccuracy, NanOrInfinityInAnyComponentIsFalseInEveryTest) {
    support::Random random(3);
    for (const Kernel& kernel : kernels()) {
        if (!kernel.is_test())
            continue;
        Batch clean = draw(kernel, 200, Diet::awkward, random);
        for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
            if (kernel.roles[operand] == Role::vertical_fov) // From 180 on, `up` is ignored.
                clean.in[operand][0].assign(clean.size, 170.0F);
        for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
            if (kernel.roles[operand] != Role::position && kernel.roles[operand] != Role::vector)
                continue;
            for (const float poison :
                 {std::numeric_limits<float>::quiet_NaN(), sl::unlimited, -sl::unlimited}) {
                Batch batch = clean;
                for (std::size_t i = 0; i < batch.size; ++i)
                    batch.in[operand][i % kernel.dimensions][i] = poison;
                for (const unsigned singles : {0U, 1U << operand}) {
                    batch.singles = singles;
                    const Results results = run(batch);
                    EXPECT_FALSE(sl::MaskView(results.words.data(), batch.size).any())
                        << kernel.name << " with " << poison << " in operand " << operand << ", singles "
                        << singles;
                }
            }
        }
    }
}

} // namespace
} // namespace table
