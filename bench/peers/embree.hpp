// What the peers that use Embree 3 share.
#pragma once

#include "peers/wall_peers.hpp"

#include <embree3/rtcore.h>

#include <memory>

namespace bench {

using SharedScene = std::shared_ptr<RTCSceneTy>;

/// It has one thread.
RTCDevice embree_device();

SharedScene embree_scene(const levels::Mesh& mesh, Faces faces, RTCBuildQuality quality);

/// Occlusion rays in whichever scene, and whichever of Embree's ways, is fastest on `sample`.
CastRays fastest_occlusion(const std::vector<SharedScene>& scenes, const WallRays& sample);

} // namespace bench
