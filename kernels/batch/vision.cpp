#include "kernels/batch/vision.hpp"

#include "kernels/formulas/view.hpp"
#include "kernels/formulas/visibility.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr VisionKernels<D> vision_entries{
    .in_range = test<in_range<D>, single<0, 2>, single<1, 2>>,
    .in_front = test<in_front<D>, single<0, 1>>,
    .in_cone = test<in_cone<D>, single<0, 1, 2>, single<2, 3>, single<2>>,
    .in_view = test<in_view<D>, single<0, 1, 2, 5, 6>, single<0, 1, 2, 4, 5, 6>>,
    // A crowd mostly shares one cone, with or without a factor for each target.
    .visibility = map<visibility<D>, single<2, 5>, single<2, 4, 5>>,
    .visibility_with_radius = map<visibility_with_radius<D>>,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<VisionKernels>, vision_tables){vision_entries<2>, vision_entries<3>};

} // namespace sightlane::kernels
