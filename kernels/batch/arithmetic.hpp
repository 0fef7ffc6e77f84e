// The kernels of sightlane/arithmetic.hpp.
#pragma once

#include "kernels/isa/tables.hpp"
#include "kernels/loops/call.hpp"

namespace sightlane::kernels {

template <int N>
struct ArithmeticKernels {
    using Vector = Floats<N>;
    Kernel<Vector(Vector, Vector)> add, subtract;
    Kernel<Vector(Vector, Scalar)> scale;
    MaskedKernel<Vector(Vector, Vector, Scalar)> add_scaled;
    Kernel<Vector(Vector, Vector, Scalar)> lerp;
};

template <int D>
struct ProductKernels {
    using Vector = Floats<D>;
    Kernel<Scalar(Vector, Vector)> dot;
    Kernel<Floats<D == 2 ? 1 : 3>(Vector, Vector)> cross;
};

struct ArithmeticTable {
    ArithmeticKernels<1> in1;
    ArithmeticKernels<2> in2;
    ArithmeticKernels<3> in3;
    ByDimension<ProductKernels> products;
};

SIGHTLANE_DECLARE_TABLES(ArithmeticTable, arithmetic_tables, exact);

} // namespace sightlane::kernels
