// The three floats of a cone, which kernels/formulas/vision.hpp describes.
#pragma once

#include <sightlane/cone.hpp>

namespace sightlane {

struct ConeAccess {
    static const Vec3& packed(const Cone& cone) noexcept { return cone.packed_; }
    static Cone from_packed(Vec3 packed) noexcept { return Cone(packed); }

    /// An invalid cone has a NaN for `k`.
    static bool valid(const Cone& cone) noexcept { return cone.packed_.x <= 2.0F; }
};

} // namespace sightlane
