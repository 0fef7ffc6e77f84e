// The rule for segments and triangles in big integers, by brute force. It shares nothing with the library.
#pragma once

#include "support/wall_scenes.hpp"

namespace support {

/// For each ray, whether any wall blocks it. Every coordinate is finite.
template <int D>
std::vector<bool> truly_blocked_rays(const WallScene<D>& scene);

} // namespace support
