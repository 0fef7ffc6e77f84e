// The kernels of sightlane/prompts.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct PromptKernels {
    using Vector = Floats<D>;
    Kernel<Bit(Vector, Vector, Scalar, Vector)> in_reach;
    Kernel<Scalar(Vector, Vector, Scalar, Vector)> cost_by_angle, cost_by_distance;
    float (*least_cost)(const float* costs, std::size_t count);
};

SIGHTLANE_DECLARE_TABLES(ByDimension<PromptKernels>, prompt_tables, exact);

} // namespace sightlane::kernels
