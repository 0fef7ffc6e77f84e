#include "kernels/batch/triggers.hpp"

#include "kernels/formulas/triggers.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr TriggerKernels<D> trigger_entries{
    .in_sphere_trigger = test<in_sphere_trigger<D>>,
    .in_box_trigger = test<in_box_trigger<D>, single<2, 3, 4, 5, 6, 7>>,
    .crossed_gate = test<crossed_gate<D>, single<2, 3, 4, 5, 6>>,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<TriggerKernels>, trigger_tables){trigger_entries<2>, trigger_entries<3>};

} // namespace sightlane::kernels
