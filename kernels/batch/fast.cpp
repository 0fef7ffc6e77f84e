#include "kernels/batch/fast.hpp"

#include "kernels/batch/fast_loops.hpp"
#include "kernels/loops/screened.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr FastKernels<D> fast_entries{
    .normalize = map<normalize<D>, all_many>,
    .angle_between = map<angle_between<D>, all_many>,
    .move_towards = {move_kernel<D>},
    .in_cone = {unit_cone_kernel<D>},
    .screen_cone = screen_cone<D>,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<FastKernels>, fast_tables){fast_entries<2>, fast_entries<3>};

} // namespace sightlane::kernels
