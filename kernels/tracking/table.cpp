#include "kernels/tracking/table.hpp"

#include "kernels/tracking/pairs.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(TrackingKernels, tracking_tables){
    .step = step_pairs,
    .find_news = find_news,
    .find_lost = find_lost,
    .find_below = find_below,
};

} // namespace sightlane::kernels
