// The kernels of sightlane/vision.hpp and sightlane/visibility.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct VisionKernels {
    using Vector = Floats<D>;
    Kernel<Bit(Vector, Vector, Scalar)> in_range;
    Kernel<Bit(Vector, Vector, Vector)> in_front;
    Kernel<Bit(Vector, Vector, PackedCone, Vector)> in_cone;
    Kernel<Bit(Vector, Vector, PackedCone, Vector, Scalar, Scalar, Floats<3>)> in_view;
    Kernel<Scalar(Vector, Vector, PackedCone, Vector, Scalar, Scalar)> visibility;
    Kernel<Scalar(Vector, Vector, PackedCone, Vector, Scalar, Scalar, Scalar)> visibility_with_radius;
};

SIGHTLANE_DECLARE_TABLES(ByDimension<VisionKernels>, vision_tables, exact);

} // namespace sightlane::kernels
