#include "kernels/batch/steering.hpp"
#include "src/batch/call.hpp"

#include <sightlane/steering.hpp>

namespace sightlane {

Status velocity_towards(const Vec2In& from, const Vec2In& to, const FloatIn& speed, Vec2Span out,
                        const SteerOptions& options) noexcept {
    return steer<"out", "from", "to", "speed">(active(kernels::steering_tables).in2.velocity_towards, options,
                                               out, from, to, speed);
}

Status velocity_towards(const Vec3In& from, const Vec3In& to, const FloatIn& speed, Vec3Span out,
                        const SteerOptions& options) noexcept {
    return steer<"out", "from", "to", "speed">(active(kernels::steering_tables).in3.velocity_towards, options,
                                               out, from, to, speed);
}

Status move_towards(const Vec2In& from, const Vec2In& to, const FloatIn& max_step, Vec2Span out,
                    const MoveOptions& options) noexcept {
    return steer<"out", "from", "to", "max_step">(active(kernels::steering_tables).in2.move_towards, options,
                                                  out, from, to, max_step);
}

Status move_towards(const Vec3In& from, const Vec3In& to, const FloatIn& max_step, Vec3Span out,
                    const MoveOptions& options) noexcept {
    return steer<"out", "from", "to", "max_step">(active(kernels::steering_tables).in3.move_towards, options,
                                                  out, from, to, max_step);
}

Status rotate_towards(const Vec2In& v, const Vec2In& direction, const FloatIn& max_radians, Vec2Span out,
                      const RotateOptions& options) noexcept {
    return steer<"out", "v", "direction", "max_radians", "">(
        active(kernels::steering_tables).in2.rotate_towards, SteerOptions{options.where}, out, v, direction,
        max_radians, unused_vector);
}

Status rotate_towards(const Vec3In& v, const Vec3In& direction, const FloatIn& max_radians, Vec3Span out,
                      const RotateOptions& options) noexcept {
    return steer<"out", "v", "direction", "max_radians", "options.up">(
        active(kernels::steering_tables).in3.rotate_towards, SteerOptions{options.where}, out, v, direction,
        max_radians, options.up);
}

Status turn_to_face(const Vec2In& forward, const Vec2In& eye, const Vec2In& target,
                    const FloatIn& max_radians, Vec2Span out, const RotateOptions& options) noexcept {
    return steer<"out", "forward", "eye", "target", "max_radians", "">(
        active(kernels::steering_tables).in2.turn_to_face, SteerOptions{options.where}, out, forward, eye,
        target, max_radians, unused_vector);
}

Status turn_to_face(const Vec3In& forward, const Vec3In& eye, const Vec3In& target,
                    const FloatIn& max_radians, Vec3Span out, const RotateOptions& options) noexcept {
    return steer<"out", "forward", "eye", "target", "max_radians", "options.up">(
        active(kernels::steering_tables).in3.turn_to_face, SteerOptions{options.where}, out, forward, eye,
        target, max_radians, options.up);
}

} // namespace sightlane
