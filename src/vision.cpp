#include "src/call.hpp"

#include <sightlane/vision.hpp>

namespace sightlane {
namespace {

template <int D>
struct TestCone {
    void operator()(const kernels::Call& call) const {
        const BackendTables& tables = active_tables();
        tables.fast->vectors[D - 2].screen_cone(call, tables.table->vectors[D - 2].in_cone);
    }
};

} // namespace

Status in_range(const Vec2In& a, const Vec2In& b, const FloatIn& radius, MaskSpan mask) noexcept {
    return run(vector_kernels(2).in_range, mask, a, b, radius);
}

Status in_range(const Vec3In& a, const Vec3In& b, const FloatIn& radius, MaskSpan mask) noexcept {
    return run(vector_kernels(3).in_range, mask, a, b, radius);
}

Status in_front(const Vec2In& eye, const Vec2In& forward, const Vec2In& target, MaskSpan mask) noexcept {
    return run(vector_kernels(2).in_front, mask, eye, forward, target);
}

Status in_front(const Vec3In& eye, const Vec3In& forward, const Vec3In& target, MaskSpan mask) noexcept {
    return run(vector_kernels(3).in_front, mask, eye, forward, target);
}

Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask) noexcept {
    return run(TestCone<2>(), mask, eye, forward, cone, target);
}

Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask) noexcept {
    return run(TestCone<3>(), mask, eye, forward, cone, target);
}

Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask, const ViewOptions2& options) noexcept {
    if (is_point(options.target_radius))
        return in_cone(eye, forward, cone, target, mask);
    return run(vector_kernels(2).in_view, mask, eye, forward, cone, target, options.target_radius,
               unused_float, unused_vector);
}

Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask, const ViewOptions3& options) noexcept {
    if (is_point(options.target_radius) && is_open(options.vertical_fov_degrees) && options.up.is_single())
        return in_cone(eye, forward, cone, target, mask);
    return run(vector_kernels(3).in_view, mask, eye, forward, cone, target, options.target_radius,
               options.vertical_fov_degrees, options.up);
}

} // namespace sightlane
