// The kernels of sightlane/geometry.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct GeometryKernels {
    using Vector = Floats<D>;
    Kernel<Scalar(Vector)> length, length_squared;
    Kernel<Scalar(Vector, Vector)> distance, distance_squared;
    Kernel<Vector(Vector)> normalize;
    Kernel<Vector(Vector, Vector)> normalize_or;
    MaskedKernel<Vector(Vector, Vector)> direction;
    MaskedKernel<Floats<D + 1>(Vector, Vector)> direction_and_distance;
    Kernel<Vector(Vector, Scalar)> clamp_length;
    Kernel<Scalar(Vector, Vector)> scalar_project;
    Kernel<Vector(Vector, Vector)> project, reject, reflect;
};

SIGHTLANE_DECLARE_TABLES(ByDimension<GeometryKernels>, geometry_tables, exact);

} // namespace sightlane::kernels
