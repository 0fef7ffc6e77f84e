#include "kernels/fog/fog_table.hpp"

#include "kernels/fog/fog_cache.hpp"
#include "kernels/fog/fog_result.hpp"

namespace sightlane::kernels {

SIGHTLANE_DEFINE_TABLE(FogKernels, fog_tables){
    .light = light_viewers,
    .copy_canvases = copy_canvases,
    .visible_at = visible_at,
};

} // namespace sightlane::kernels
