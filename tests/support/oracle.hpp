// What each kernel's declaration promises about one element, worked out in double precision with libm.
#pragma once

#include <cstddef>

namespace table {

inline constexpr std::size_t max_operands = 8;

/// A float, a vector padded with zeros, a quaternion, or a cone as (degrees, range, near radius).
struct Value {
    double x = 0, y = 0, z = 0, w = 0;
};

/// One element of one call.
struct Trial {
    std::size_t dimensions = 0;
    Value in[max_operands];
    Value out;
    double second = 0; ///< The float beside a vector output.
    bool bit = false;  ///< A test's answer, or `arrived`.
    double bound = 0;
    double tiny = 0; ///< The least float above zero: one subnormal step.
};

struct Verdict {
    bool decided = false; ///< False where the declaration allows any result.
    double error = 0;     ///< As a share of the error allowed: above 1 breaks the promise.
    const char* what = "";
};

using Judge = Verdict(const Trial&);
using Oracle = Judge*;

namespace oracle {

// Kernels that give floats. Inputs are finite, but for a radius, step or turn that is `unlimited`.
Judge add, subtract, scale, add_scaled, lerp, dot, cross;
Judge length, length_squared, distance, distance_squared, normalize, normalize_or, direction,
    direction_and_distance;
Judge project, scalar_project, reject, reflect, clamp_length;
Judge cos_between, angle_between, signed_angle, signed_angle_about, heading_radians, heading_degrees;
Judge direction_from_degrees, direction_from_radians, lengthdir, forward_from_quaternion;
Judge velocity_towards, move_towards, rotate_towards, turn_to_face;
Judge fast_normalize, fast_angle_between, fast_move_towards;

// Tests. Positions and directions are finite.
Judge in_range, in_front, in_cone, in_view, in_reach, in_sphere_trigger, in_box_trigger, crossed_gate;
Judge fast_in_cone; ///< Its forward may be anything.

} // namespace oracle
} // namespace table
