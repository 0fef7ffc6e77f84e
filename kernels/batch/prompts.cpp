#include "kernels/batch/prompts.hpp"

#include "kernels/formulas/prompts.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr PromptKernels<D> prompt_entries{
    .in_reach = test<in_reach<D>, single<0, 1, 2>>,
    .cost_by_angle = map<prompt_cost<D, true>, single<0, 1, 2>>,
    .cost_by_distance = map<prompt_cost<D, false>, single<0, 1, 2>>,
    .least_cost = least_cost,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<PromptKernels>, prompt_tables){prompt_entries<2>, prompt_entries<3>};

} // namespace sightlane::kernels
