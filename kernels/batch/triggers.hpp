// The kernels of sightlane/triggers.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct TriggerKernels {
    using Vector = Floats<D>;
    Kernel<Bit(Vector, Vector, Vector, Vector, Scalar)> in_sphere_trigger;
    Kernel<Bit(Vector, Vector, Vector, Vector, Scalar, Scalar, Scalar, Floats<3>)> in_box_trigger;
    Kernel<Bit(Vector, Vector, Vector, Vector, Scalar, Scalar, Floats<3>)> crossed_gate;
};

SIGHTLANE_DECLARE_TABLES(ByDimension<TriggerKernels>, trigger_tables, exact);

} // namespace sightlane::kernels
