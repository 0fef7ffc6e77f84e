// What the peers that use Embree share.
#pragma once

#include "peers/wall_peers.hpp"

#if SIGHTLANE_BENCH_EMBREE_VERSION == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <memory>

namespace bench {

using SharedScene = std::shared_ptr<RTCSceneTy>;

/// It has one thread.
RTCDevice embree_device();

SharedScene embree_scene(const levels::Mesh& mesh, Faces faces, RTCBuildQuality quality);

/// Occlusion rays in whichever scene, and whichever of Embree's ways, is fastest on `sample`.
CastRays fastest_occlusion(const std::vector<SharedScene>& scenes, const WallRays& sample);

} // namespace bench
