#include "kernels/batch/fast.hpp"
#include "src/batch/call.hpp"

#include <sightlane/fast.hpp>

namespace sightlane::fast {

Status normalize(const Vec2In& v, Vec2Span out) noexcept {
    return run<"out", "v">(active(kernels::fast_tables).in2.normalize, out, v);
}

Status normalize(const Vec3In& v, Vec3Span out) noexcept {
    return run<"out", "v">(active(kernels::fast_tables).in3.normalize, out, v);
}

Status angle_between(const Vec2In& a, const Vec2In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::fast_tables).in2.angle_between, out, a, b);
}

Status angle_between(const Vec3In& a, const Vec3In& b, std::span<float> out) noexcept {
    return run<"out", "a", "b">(active(kernels::fast_tables).in3.angle_between, out, a, b);
}

Status move_towards(const Vec2In& from, const Vec2In& to, const FloatIn& max_step, Vec2Span out,
                    const MoveOptions& options) noexcept {
    return steer<"out", "from", "to", "max_step">(active(kernels::fast_tables).in2.move_towards, options, out,
                                                  from, to, max_step);
}

Status move_towards(const Vec3In& from, const Vec3In& to, const FloatIn& max_step, Vec3Span out,
                    const MoveOptions& options) noexcept {
    return steer<"out", "from", "to", "max_step">(active(kernels::fast_tables).in3.move_towards, options, out,
                                                  from, to, max_step);
}

Status in_cone(const Vec2In& eye, const Vec2In& forward, const ConeIn& cone, const Vec2In& target,
               MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "cone", "target">(active(kernels::fast_tables).in2.in_cone, mask,
                                                           eye, forward, cone, target);
}

Status in_cone(const Vec3In& eye, const Vec3In& forward, const ConeIn& cone, const Vec3In& target,
               MaskSpan mask) noexcept {
    return run<"mask", "eye", "forward", "cone", "target">(active(kernels::fast_tables).in3.in_cone, mask,
                                                           eye, forward, cone, target);
}

} // namespace sightlane::fast
