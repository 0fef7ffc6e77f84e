#include "kernels/batch/angles.hpp"

#include "kernels/formulas/angles.hpp"
#include "kernels/loops/driver.hpp"

namespace sightlane::kernels {

template <int D>
static constexpr AngleKernels<D> angle_entries{
    .cos_between = map<cos_between<D>>,
    .angle_between = map<angle_between<D>, all_many>,
};

SIGHTLANE_DEFINE_TABLE(AngleTable, angle_tables){
    .in2 = angle_entries<2>,
    .in3 = angle_entries<3>,
    .signed_angle = map<signed_angle>,
    .signed_angle_about = map<signed_angle_about>,
    .heading_radians = map<heading_radians>,
    .heading_degrees = map<heading_degrees>,
    .direction_from_degrees = map<direction_from_degrees>,
    .direction_from_radians = map<direction_from_radians>,
    .lengthdir = map<lengthdir>,
    .forward_from_quaternion = map<forward_from_quaternion>,
};

} // namespace sightlane::kernels
