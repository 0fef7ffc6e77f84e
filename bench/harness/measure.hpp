// Timing a row's contenders against each other on a noisy machine.
#pragma once

#include "harness/rows.hpp"

namespace bench {

/// Checks each contender, then times them in turn, round after round.
Samples measure(const std::vector<Contender>& contenders, int rounds, double seconds_per_contender);

double median(std::vector<double> values);

/// The median of the rounds' own ratios, so that noise which slows a whole round cancels. If either side sat
/// rounds out, the ratio of the medians.
double time_ratio(const std::vector<double>& over, const std::vector<double>& under);

} // namespace bench
