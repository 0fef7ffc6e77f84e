#include "kernels/tracking/table.hpp"

#include "kernels/tracking/pairs.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TrackingKernels, tracking_tables){
    .look = look_at_pairs,
    .step = step_pairs,
    .holds_all = holds_all,
    .find_changed = find_changed,
    .find_urgent = find_urgent,
    .pack_seen = pack_seen,
};

} // namespace sightlane::kernels
