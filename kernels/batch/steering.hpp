// The kernels of sightlane/steering.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct SteeringKernels {
    using Vector = Floats<D>;
    MaskedKernel<Vector(Vector, Vector, Scalar)> velocity_towards, move_towards;
    MaskedKernel<Vector(Vector, Vector, Scalar, Floats<3>)> rotate_towards;
    MaskedKernel<Vector(Vector, Vector, Vector, Scalar, Floats<3>)> turn_to_face;
};

SIGHTLANE_DECLARE_TABLES(ByDimension<SteeringKernels>, steering_tables, exact);

} // namespace sightlane::kernels
