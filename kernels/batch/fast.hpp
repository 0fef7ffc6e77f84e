// The kernels of sightlane/fast.hpp, and the quick route of `in_cone`: those that gain from fused
// multiply-add.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int D>
struct FastKernels {
    using Vector = Floats<D>;
    Kernel<Vector(Vector)> normalize;
    Kernel<Scalar(Vector, Vector)> angle_between;
    MaskedKernel<Vector(Vector, Vector, Scalar)> move_towards;
    Kernel<Bit(Vector, Vector, PackedCone, Vector)> in_cone;
    /// `in_cone`, quicker for the commonest mixes. It gives the bits of the exact loop, which it calls on.
    void (*screen_cone)(const Call& call, Loop in_cone);
};

SIGHTLANE_DECLARE_TABLES(ByDimension<FastKernels>, fast_tables, fused);

} // namespace sightlane::kernels
