// Timing a row's contenders against each other on a noisy machine.
#pragma once

#include "harness/rows.hpp"

#include <benchmark/benchmark.h>

namespace bench {

using Run = benchmark::BenchmarkReporter::Run;

/// Checks each contender, then times their repetitions in shuffled order. Gives each one's median run, named
/// `path`/contender, in the order of `contenders`.
std::vector<Run> measure(const std::string& path, const std::vector<Contender>& contenders, int repetitions,
                         double seconds_per_contender);

} // namespace bench
