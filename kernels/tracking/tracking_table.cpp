#include "kernels/tracking/tracking_table.hpp"

#include "kernels/tracking/blocks.hpp"
#include "kernels/tracking/look.hpp"
#include "kernels/tracking/rows.hpp"
#include "kernels/tracking/step.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TrackingKernels, tracking_tables){
    .match_rows = {match_rows<0, short_row>, match_rows<short_row - 1, 2 * short_row>},
    .carry = {carry_pairs<3>, carry_pairs<4>, carry_pairs<5>},
    .spread = {spread_observers<1>, spread_observers<2>, spread_observers<3>, spread_observers<4>,
               spread_observers<5>, spread_observers<6>},
    .gather = gather_column,
    .look = {look_at_pairs<2>, look_at_pairs<3>},
    .step = {step_block<false>, step_block<true>},
    .judge = {judge_block<false>, judge_block<true>},
    .step_judged = step_judged,
    .find_urgent = find_urgent,
};

} // namespace sightlane::kernels
