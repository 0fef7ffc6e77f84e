#include "kernels/tracking/table.hpp"

#include "kernels/tracking/pairs.hpp"
#include "kernels/tracking/rows.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TrackingKernels, tracking_tables){
    .match_rows = match_rows,
    .carry = {carry_pairs<3>, carry_pairs<4>, carry_pairs<5>},
    .spread_rows = spread_rows,
    .look = look_at_pairs,
    .step = step_pairs,
    .find_urgent = find_urgent,
};

} // namespace sightlane::kernels
