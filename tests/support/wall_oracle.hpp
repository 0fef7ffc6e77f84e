// The rule for segments and triangles in big integers, by brute force. It shares nothing with the library.
#pragma once

#include "support/wall_scenes.hpp"

namespace support {

/// The ray that a mesh tests in place of this one.
WallRay<3> raised(const WallRay<3>& ray, sightlane::UpAxis up);

/// Undoes the lift in advance, so that a ray aimed at an edge or a corner still meets it. A few rays have no
/// such place in floats, and come close. It leaves a scene of segments alone.
template <int D>
WallScene<D> with_lowered_rays(WallScene<D> scene);

/// For each ray, once it is raised in 3D, whether any wall blocks it. Every coordinate is finite.
template <int D>
std::vector<bool> truly_blocked_rays(const WallScene<D>& scene);

} // namespace support
