#include "kernels/batch/geometry.hpp"

#include "kernels/formulas/geometry.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr GeometryKernels<D> geometry_entries{
    .length = map<length<D>>,
    .length_squared = map<length_squared<D>>,
    .distance = map<distance<D>>,
    .distance_squared = map<distance_squared<D>>,
    .normalize = map<normalize<D>, all_many>,
    .normalize_or = map<normalize_or<D>>,
    .direction = steer<direction<D>>,
    .direction_and_distance = steer<direction_and_distance<D>>,
    .clamp_length = map<clamp_length<D>>,
    .scalar_project = map<scalar_project<D>>,
    .project = map<project<D>>,
    .reject = map<remove_part<D, 1>>,
    .reflect = map<remove_part<D, 2>>,
};

SIGHTLANE_DEFINE_TABLE(ByDimension<GeometryKernels>, geometry_tables){geometry_entries<2>,
                                                                      geometry_entries<3>};

} // namespace sightlane::kernels
