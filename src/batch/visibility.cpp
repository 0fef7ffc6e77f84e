#include "kernels/batch/vision.hpp"
#include "src/batch/call.hpp"

#include <sightlane/visibility.hpp>

namespace sightlane {

Status visibility(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
                  const FloatIn& factor, std::span<float> out, const VisibilityOptions& options) noexcept {
    return run(active(kernels::vision_tables).in2.visibility, out, eye, forward, cone, target, factor,
               options.edge_visibility);
}

Status visibility(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
                  const FloatIn& factor, std::span<float> out, const VisibilityOptions& options) noexcept {
    return run(active(kernels::vision_tables).in3.visibility, out, eye, forward, cone, target, factor,
               options.edge_visibility);
}

Status visibility(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
                  const FloatIn& factor, std::span<float> out) noexcept {
    return visibility(eye, forward, cone, target, factor, out, {});
}

Status visibility(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
                  const FloatIn& factor, std::span<float> out) noexcept {
    return visibility(eye, forward, cone, target, factor, out, {});
}

} // namespace sightlane
