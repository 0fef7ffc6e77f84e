#include "kernels/batch/vision.hpp"
#include "kernels/batch/fast.hpp"
#include "src/batch/call.hpp"

#include <sightlane/vision.hpp>

namespace sightlane {
namespace {

template <int D>
void screen_cone(const kernels::Call& call) {
    active(kernels::fast_tables)
        .in<D>()
        .screen_cone(call, active(kernels::vision_tables).in<D>().in_cone.loop);
}

template <int D>
constexpr decltype(kernels::VisionKernels<D>::in_cone) screened_cone{screen_cone<D>};

} // namespace

Status in_range(const Vec2In& a, const Vec2In& b, const FloatIn& radius, MaskSpan mask) noexcept {
    return run<"mask", "a", "b", "radius">(active(kernels::vision_tables).in2.in_range, mask, a, b, radius);
}

Status in_range(const Vec3In& a, const Vec3In& b, const FloatIn& radius, MaskSpan mask) noexcept {
    return run<"mask", "a", "b", "radius">(active(kernels::vision_tables).in3.in_range, mask, a, b, radius);
}

Status in_front(const Vec2In& eye, const Vec2In& forward, const Vec2In& target, MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "target">(active(kernels::vision_tables).in2.in_front, mask, eye,
                                                   forward, target);
}

Status in_front(const Vec3In& eye, const Vec3In& forward, const Vec3In& target, MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "target">(active(kernels::vision_tables).in3.in_front, mask, eye,
                                                   forward, target);
}

// These are overloads, since options by a default argument would cost a call on 32 targets a tenth or more.
Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "cone", "target">(screened_cone<2>, mask, eye, forward, cone,
                                                           target);
}

Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "cone", "target">(screened_cone<3>, mask, eye, forward, cone,
                                                           target);
}

Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask, const ViewOptions2& options) noexcept {
    if (is_point(options.target_radius))
        return in_cone(eye, forward, cone, target, mask);
    return run<"mask", "eye", "forward", "cone", "target", "options.target_radius", "", "">(
        active(kernels::vision_tables).in2.in_view, mask, eye, forward, cone, target, options.target_radius,
        unused_float, unused_vector);
}

Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask, const ViewOptions3& options) noexcept {
    if (is_point(options.target_radius) && is_open(options.vertical_fov_degrees) && options.up.is_single())
        return in_cone(eye, forward, cone, target, mask);
    return run<"mask", "eye", "forward", "cone", "target", "options.target_radius",
               "options.vertical_fov_degrees", "options.up">(
        active(kernels::vision_tables).in3.in_view, mask, eye, forward, cone, target, options.target_radius,
        options.vertical_fov_degrees, options.up);
}

} // namespace sightlane
