// The kernels that compute numbers and vectors.
#include "src/c_api/options.hpp"

using namespace sightlane;
using namespace sightlane::c_api;

SlStatus sl_add(SlFloatIn a, SlFloatIn b, SlFloatSpan out) noexcept {
    return to_c(add(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_add2(SlVec2In a, SlVec2In b, SlVec2Span out) noexcept {
    return to_c(add(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_add3(SlVec3In a, SlVec3In b, SlVec3Span out) noexcept {
    return to_c(add(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_subtract(SlFloatIn a, SlFloatIn b, SlFloatSpan out) noexcept {
    return to_c(subtract(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_subtract2(SlVec2In a, SlVec2In b, SlVec2Span out) noexcept {
    return to_c(subtract(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_subtract3(SlVec3In a, SlVec3In b, SlVec3Span out) noexcept {
    return to_c(subtract(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_scale(SlFloatIn v, SlFloatIn s, SlFloatSpan out) noexcept {
    return to_c(scale(to_cpp(v), to_cpp(s), to_cpp(out)));
}

SlStatus sl_scale2(SlVec2In v, SlFloatIn s, SlVec2Span out) noexcept {
    return to_c(scale(to_cpp(v), to_cpp(s), to_cpp(out)));
}

SlStatus sl_scale3(SlVec3In v, SlFloatIn s, SlVec3Span out) noexcept {
    return to_c(scale(to_cpp(v), to_cpp(s), to_cpp(out)));
}

SlStatus sl_add_scaled(SlFloatIn a, SlFloatIn b, SlFloatIn s, SlFloatSpan out,
                       const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(add_scaled(to_cpp(a), to_cpp(b), to_cpp(s), to_cpp(out), *given)) : refused;
}

SlStatus sl_add_scaled2(SlVec2In a, SlVec2In b, SlFloatIn s, SlVec2Span out,
                        const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(add_scaled(to_cpp(a), to_cpp(b), to_cpp(s), to_cpp(out), *given)) : refused;
}

SlStatus sl_add_scaled3(SlVec3In a, SlVec3In b, SlFloatIn s, SlVec3Span out,
                        const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(add_scaled(to_cpp(a), to_cpp(b), to_cpp(s), to_cpp(out), *given)) : refused;
}

SlStatus sl_lerp(SlFloatIn a, SlFloatIn b, SlFloatIn t, SlFloatSpan out) noexcept {
    return to_c(lerp(to_cpp(a), to_cpp(b), to_cpp(t), to_cpp(out)));
}

SlStatus sl_lerp2(SlVec2In a, SlVec2In b, SlFloatIn t, SlVec2Span out) noexcept {
    return to_c(lerp(to_cpp(a), to_cpp(b), to_cpp(t), to_cpp(out)));
}

SlStatus sl_lerp3(SlVec3In a, SlVec3In b, SlFloatIn t, SlVec3Span out) noexcept {
    return to_c(lerp(to_cpp(a), to_cpp(b), to_cpp(t), to_cpp(out)));
}

SlStatus sl_dot2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(dot(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_dot3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(dot(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_cross2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(cross(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_cross3(SlVec3In a, SlVec3In b, SlVec3Span out) noexcept {
    return to_c(cross(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_length2(SlVec2In v, SlFloatSpan out) noexcept { return to_c(length(to_cpp(v), to_cpp(out))); }

SlStatus sl_length3(SlVec3In v, SlFloatSpan out) noexcept { return to_c(length(to_cpp(v), to_cpp(out))); }

SlStatus sl_length_squared2(SlVec2In v, SlFloatSpan out) noexcept {
    return to_c(length_squared(to_cpp(v), to_cpp(out)));
}

SlStatus sl_length_squared3(SlVec3In v, SlFloatSpan out) noexcept {
    return to_c(length_squared(to_cpp(v), to_cpp(out)));
}

SlStatus sl_distance2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(distance(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_distance3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(distance(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_distance_squared2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(distance_squared(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_distance_squared3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(distance_squared(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_normalize2(SlVec2In v, SlVec2Span out) noexcept {
    return to_c(normalize(to_cpp(v), to_cpp(out)));
}

SlStatus sl_normalize3(SlVec3In v, SlVec3Span out) noexcept {
    return to_c(normalize(to_cpp(v), to_cpp(out)));
}

SlStatus sl_normalize_or2(SlVec2In v, SlVec2In fallback, SlVec2Span out) noexcept {
    return to_c(normalize_or(to_cpp(v), to_cpp(fallback), to_cpp(out)));
}

SlStatus sl_normalize_or3(SlVec3In v, SlVec3In fallback, SlVec3Span out) noexcept {
    return to_c(normalize_or(to_cpp(v), to_cpp(fallback), to_cpp(out)));
}

SlStatus sl_direction2(SlVec2In from, SlVec2In to, SlVec2Span out, const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(direction(to_cpp(from), to_cpp(to), to_cpp(out), *given)) : refused;
}

SlStatus sl_direction3(SlVec3In from, SlVec3In to, SlVec3Span out, const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(direction(to_cpp(from), to_cpp(to), to_cpp(out), *given)) : refused;
}

SlStatus sl_direction_and_distance2(SlVec2In from, SlVec2In to, SlVec2Span direction, SlFloatSpan distance,
                                    const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(direction_and_distance(to_cpp(from), to_cpp(to), to_cpp(direction), to_cpp(distance),
                                               *given))
                 : refused;
}

SlStatus sl_direction_and_distance3(SlVec3In from, SlVec3In to, SlVec3Span direction, SlFloatSpan distance,
                                    const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(direction_and_distance(to_cpp(from), to_cpp(to), to_cpp(direction), to_cpp(distance),
                                               *given))
                 : refused;
}

SlStatus sl_project2(SlVec2In v, SlVec2In onto, SlVec2Span out) noexcept {
    return to_c(project(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_project3(SlVec3In v, SlVec3In onto, SlVec3Span out) noexcept {
    return to_c(project(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_scalar_project2(SlVec2In v, SlVec2In onto, SlFloatSpan out) noexcept {
    return to_c(scalar_project(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_scalar_project3(SlVec3In v, SlVec3In onto, SlFloatSpan out) noexcept {
    return to_c(scalar_project(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_reject2(SlVec2In v, SlVec2In onto, SlVec2Span out) noexcept {
    return to_c(reject(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_reject3(SlVec3In v, SlVec3In onto, SlVec3Span out) noexcept {
    return to_c(reject(to_cpp(v), to_cpp(onto), to_cpp(out)));
}

SlStatus sl_reflect2(SlVec2In v, SlVec2In normal, SlVec2Span out) noexcept {
    return to_c(reflect(to_cpp(v), to_cpp(normal), to_cpp(out)));
}

SlStatus sl_reflect3(SlVec3In v, SlVec3In normal, SlVec3Span out) noexcept {
    return to_c(reflect(to_cpp(v), to_cpp(normal), to_cpp(out)));
}

SlStatus sl_clamp_length2(SlVec2In v, SlFloatIn max_length, SlVec2Span out) noexcept {
    return to_c(clamp_length(to_cpp(v), to_cpp(max_length), to_cpp(out)));
}

SlStatus sl_clamp_length3(SlVec3In v, SlFloatIn max_length, SlVec3Span out) noexcept {
    return to_c(clamp_length(to_cpp(v), to_cpp(max_length), to_cpp(out)));
}

SlStatus sl_cos_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(cos_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_cos_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(cos_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(angle_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(angle_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_signed_angle2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(signed_angle(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_signed_angle3(SlVec3In a, SlVec3In b, SlVec3In axis, SlFloatSpan out) noexcept {
    return to_c(signed_angle(to_cpp(a), to_cpp(b), to_cpp(axis), to_cpp(out)));
}

SlStatus sl_heading_radians2(SlVec2In v, SlFloatSpan out) noexcept {
    return to_c(heading_radians(to_cpp(v), to_cpp(out)));
}

SlStatus sl_heading_degrees2(SlVec2In v, SlFloatSpan out) noexcept {
    return to_c(heading_degrees(to_cpp(v), to_cpp(out)));
}

SlStatus sl_direction_from_degrees2(SlFloatIn degrees, SlVec2Span out) noexcept {
    return to_c(direction_from_degrees(to_cpp(degrees), to_cpp(out)));
}

SlStatus sl_direction_from_radians2(SlFloatIn radians, SlVec2Span out) noexcept {
    return to_c(direction_from_radians(to_cpp(radians), to_cpp(out)));
}

SlStatus sl_lengthdir2(SlFloatIn length, SlFloatIn degrees, SlVec2Span out) noexcept {
    return to_c(lengthdir(to_cpp(length), to_cpp(degrees), to_cpp(out)));
}

SlStatus sl_forward_from_quaternion3(SlQuatIn rotation, SlVec3In local_axis, SlVec3Span out) noexcept {
    return to_c(forward_from_quaternion(to_cpp(rotation), to_cpp(local_axis), to_cpp(out)));
}

SlStatus sl_velocity_towards2(SlVec2In from, SlVec2In to, SlFloatIn speed, SlVec2Span out,
                              const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(velocity_towards(to_cpp(from), to_cpp(to), to_cpp(speed), to_cpp(out), *given))
                 : refused;
}

SlStatus sl_velocity_towards3(SlVec3In from, SlVec3In to, SlFloatIn speed, SlVec3Span out,
                              const SlSteerOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(velocity_towards(to_cpp(from), to_cpp(to), to_cpp(speed), to_cpp(out), *given))
                 : refused;
}

SlStatus sl_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                          const SlMoveOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(move_towards(to_cpp(from), to_cpp(to), to_cpp(max_step), to_cpp(out), *given))
                 : refused;
}

SlStatus sl_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                          const SlMoveOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(move_towards(to_cpp(from), to_cpp(to), to_cpp(max_step), to_cpp(out), *given))
                 : refused;
}

SlStatus sl_rotate_towards2(SlVec2In v, SlVec2In direction, SlFloatIn max_radians, SlVec2Span out,
                            const SlRotateOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given
               ? to_c(rotate_towards(to_cpp(v), to_cpp(direction), to_cpp(max_radians), to_cpp(out), *given))
               : refused;
}

SlStatus sl_rotate_towards3(SlVec3In v, SlVec3In direction, SlFloatIn max_radians, SlVec3Span out,
                            const SlRotateOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given
               ? to_c(rotate_towards(to_cpp(v), to_cpp(direction), to_cpp(max_radians), to_cpp(out), *given))
               : refused;
}

SlStatus sl_turn_to_face2(SlVec2In forward, SlVec2In eye, SlVec2In target, SlFloatIn max_radians,
                          SlVec2Span out, const SlRotateOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(turn_to_face(to_cpp(forward), to_cpp(eye), to_cpp(target), to_cpp(max_radians),
                                     to_cpp(out), *given))
                 : refused;
}

SlStatus sl_turn_to_face3(SlVec3In forward, SlVec3In eye, SlVec3In target, SlFloatIn max_radians,
                          SlVec3Span out, const SlRotateOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(turn_to_face(to_cpp(forward), to_cpp(eye), to_cpp(target), to_cpp(max_radians),
                                     to_cpp(out), *given))
                 : refused;
}

SlStatus sl_fast_normalize2(SlVec2In v, SlVec2Span out) noexcept {
    return to_c(fast::normalize(to_cpp(v), to_cpp(out)));
}

SlStatus sl_fast_normalize3(SlVec3In v, SlVec3Span out) noexcept {
    return to_c(fast::normalize(to_cpp(v), to_cpp(out)));
}

SlStatus sl_fast_angle_between2(SlVec2In a, SlVec2In b, SlFloatSpan out) noexcept {
    return to_c(fast::angle_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_fast_angle_between3(SlVec3In a, SlVec3In b, SlFloatSpan out) noexcept {
    return to_c(fast::angle_between(to_cpp(a), to_cpp(b), to_cpp(out)));
}

SlStatus sl_fast_move_towards2(SlVec2In from, SlVec2In to, SlFloatIn max_step, SlVec2Span out,
                               const SlMoveOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(fast::move_towards(to_cpp(from), to_cpp(to), to_cpp(max_step), to_cpp(out), *given))
                 : refused;
}

SlStatus sl_fast_move_towards3(SlVec3In from, SlVec3In to, SlFloatIn max_step, SlVec3Span out,
                               const SlMoveOptions* options) noexcept {
    const auto given = read_or_default(options);
    return given ? to_c(fast::move_towards(to_cpp(from), to_cpp(to), to_cpp(max_step), to_cpp(out), *given))
                 : refused;
}
