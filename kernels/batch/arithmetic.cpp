#include "kernels/batch/arithmetic.hpp"

#include "kernels/formulas/arithmetic.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int N>
static constexpr ArithmeticKernels<N> arithmetic_entries{
    .add = map<add<N>, all_many>,
    .subtract = map<subtract<N>, all_many>,
    .scale = map<scale<N>>,
    .add_scaled = steer<add_scaled<N>, single<2>>,
    .lerp = map<lerp<N>>,
};

template <int D>
static constexpr ProductKernels<D> products{
    .dot = map<dot<D>, all_many>,
    .cross = map<cross<D>>,
};

SIGHTLANE_DEFINE_TABLE(ArithmeticTable, arithmetic_tables){
    arithmetic_entries<1>, arithmetic_entries<2>, arithmetic_entries<3>, {products<2>, products<3>}};

} // namespace sightlane::kernels
