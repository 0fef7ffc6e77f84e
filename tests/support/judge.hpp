// Holds a batch's results against the oracle, or against other results.
#pragma once

#include "batch.hpp"

namespace table {

Trial trial_of(const Batch& batch, const Results& results, std::size_t i);

/// The kernel's oracle, with the rules that all kernels share for NaN and infinity.
Verdict judge(const Kernel& kernel, const Trial& trial);

/// The element's inputs and results, with enough digits to repeat it.
std::string describe(const Kernel& kernel, const Trial& trial);

bool same_bits(const Results& a, std::size_t i, const Results& b, std::size_t j);

/// Empty if `got` has the bits of `expected` (an approximate kernel: is within its bound) and its mask is
/// clear past its size. Otherwise it describes the first difference.
std::string difference(const Batch& batch, const Results& got, const Results& expected);

} // namespace table
