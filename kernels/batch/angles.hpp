// The kernels of sightlane/angles.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct AngleKernels {
    using Vector = Floats<D>;
    Kernel<Scalar(Vector, Vector)> cos_between, angle_between;
};

struct AngleTable {
    AngleKernels<2> in2;
    AngleKernels<3> in3;
    Kernel<Scalar(Floats<2>, Floats<2>)> signed_angle;
    Kernel<Scalar(Floats<3>, Floats<3>, Floats<3>)> signed_angle_about;
    Kernel<Scalar(Floats<2>)> heading_radians, heading_degrees;
    Kernel<Floats<2>(Scalar)> direction_from_degrees, direction_from_radians;
    Kernel<Floats<2>(Scalar, Scalar)> lengthdir;
    Kernel<Floats<3>(Floats<4>, Floats<3>)> forward_from_quaternion;
};

SIGHTLANE_DECLARE_TABLES(AngleTable, angle_tables, exact);

} // namespace sightlane::kernels
