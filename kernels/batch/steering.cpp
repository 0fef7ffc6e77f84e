#include "kernels/batch/steering.hpp"

#include "kernels/formulas/steering.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr SteeringKernels<D> steering_entries{
    .velocity_towards = steer<velocity_towards<D>>,
    .move_towards = steer<move_towards<D>, single<2>, single<1, 2>>,
    .rotate_towards = steer<rotate_towards<D>>,
    .turn_to_face = steer<turn_to_face<D>>,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<SteeringKernels>, steering_tables){steering_entries<2>,
                                                                      steering_entries<3>};

} // namespace sightlane::kernels
