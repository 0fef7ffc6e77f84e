#include "kernels/batch/vision.hpp"
#include "src/batch/call.hpp"

#include <sightlane/visibility.hpp>

namespace sightlane {
namespace {

template <int D>
SIGHTLANE_INLINE Status run_visibility(const VecIn<D>& eye, const VecIn<D>& forward, const ConeIn& cone,
                                       const VecIn<D>& target, const FloatIn& factor, std::span<float> out,
                                       const VisibilityOptions& options) {
    const kernels::VisionKernels<D>& vision = active(kernels::vision_tables).in<D>();
    if (is_point(options.target_radius))
        return run<"out", "eye", "forward", "cone", "target", "factor", "options.edge_visibility">(
            vision.visibility, out, eye, forward, cone, target, factor, options.edge_visibility);
    return run<"out", "eye", "forward", "cone", "target", "factor", "options.edge_visibility",
               "options.target_radius">(vision.visibility_with_radius, out, eye, forward, cone, target,
                                        factor, options.edge_visibility, options.target_radius);
}

} // namespace

Status visibility(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
                  const FloatIn& factor, std::span<float> out, const VisibilityOptions& options) noexcept {
    return run_visibility<2>(eye, forward, cone, target, factor, out, options);
}

Status visibility(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
                  const FloatIn& factor, std::span<float> out, const VisibilityOptions& options) noexcept {
    return run_visibility<3>(eye, forward, cone, target, factor, out, options);
}

} // namespace sightlane
