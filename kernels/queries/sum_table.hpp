// What src/ knows of the sums over pairs.
#pragma once

#include "kernels/scene/sort_table.hpp"

namespace sightlane::kernels {

/// An array for each component, or one value for each.
template <class T>
struct PairInput {
    const T* arrays[3];
    bool single;
};

/// The tests that can fail for some pair of a call. Each costs a scattered load or more for every pair.
struct PairTests {
    bool layers, range;
};

/// One checked call. No output shares memory with anything else.
struct PairCall {
    const PairRow* rows;
    const std::uint32_t* targets;
    std::uint32_t observer_count, target_count;
    bool sorted; ///< Every row rises.

    PairInput<float> eye, range;
    PairInput<std::uint32_t> sees_layers;
    const std::uint64_t* where; ///< Null for every observer.
    PairInput<float> position;
    PairInput<std::uint32_t> layers;
    PairTests tests;

    PairInput<float> values; ///< What is summed, or `min_distance`.
    bool mean;

    float* outputs[3]; ///< Those that the call lacks are null, as are the next two.
    std::uint32_t* indices;
    std::uint64_t* mask;
};

/// Takes the observers from `first` to `end`. One that gives a result for each target must be given them all.
using PairKernel = void (*)(const PairCall& call, std::uint32_t first, std::uint32_t end);

struct PairKernels {
    PairKernel count, nearest, sum_floats, sum_vectors, separation, seen_by_any, sum_over_observers;
};

struct PairTable {
    PairTests (*tests_of)(const PairCall& call);
    PairKernels by_dimension[2];
};

SIGHTLANE_DECLARE_TABLES(PairTable, pair_tables, exact);

} // namespace sightlane::kernels
