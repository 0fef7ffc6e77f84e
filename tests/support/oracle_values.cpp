#include "oracle_maths.hpp"

namespace table::oracle {
namespace {

constexpr double float_pi = static_cast<float>(pi);

Verdict within(double error, double allowed, const char* what) {
    return {true, error == 0 ? 0 : error < broken * allowed ? error / allowed : broken, what};
}

/// Each component of `got` is within `allowed` and a subnormal step of `exact`, if a float can hold that.
Verdict close(const Trial& t, Value got, Value exact, double allowed) {
    if (largest(exact) + allowed > float_max)
        return {};
    return within(largest(got - exact), allowed + t.tiny, "outside the bound");
}

Verdict close(const Trial& t, Value exact, double scale) { return close(t, t.out, exact, t.bound * scale); }

/// Exact, but for a component that flush-to-zero has taken.
Verdict exactly(const Trial& t, Value exact) {
    return require(!std::isnan(norm(t.out)) && largest(t.out - exact) < t.tiny, "not exact");
}

Verdict as_written(const Trial& t, Value formula) {
    const auto same = [](double a, double b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    return require(same(t.out.x, formula.x) && (t.dimensions < 2 || same(t.out.y, formula.y)) &&
                       (t.dimensions < 3 || same(t.out.z, formula.z)),
                   "not the formula, rounded once per operation");
}

/// The formula to the bit and, unless one of its terms overflowed, the bound.
Verdict as_written(const Trial& t, Value formula, Value exact, double scale, double underflow) {
    const bool overflowed = !std::isfinite(formula.x + formula.y + formula.z);
    return as_written(t, formula) &
           (overflowed ? Verdict{} : close(t, t.out, exact, t.bound * scale + underflow - t.tiny));
}

/// `base + term`, with a bound relative to each component's own terms.
Verdict sum(const Trial& t, Value formula, Value base, Value term) {
    Verdict verdict = as_written(t, formula);
    for (const auto axis : {&Value::x, &Value::y, &Value::z})
        if (std::isfinite(formula.*axis))
            verdict = verdict & close(t, {t.out.*axis}, {base.*axis + term.*axis},
                                      t.bound * (std::abs(base.*axis) + std::abs(term.*axis)));
    return verdict;
}

Value float_dot(Value a, Value b) {
    return {rounded(rounded(rounded(a.x * b.x) + rounded(a.y * b.y)) + rounded(a.z * b.z))};
}

Value projection(Value v, Value onto) { return unit(onto) * inner(v, unit(onto)); }

/// `v` less `times` its projection.
Verdict less_projection(const Trial& t, double times) {
    const Value v = t.in[0];
    return is_zero(t.in[1]) ? exactly(t, v) : close(t, v - projection(v, t.in[1]) * times, norm(v));
}

Verdict unit_along(const Trial& t, Value v) { return is_zero(v) ? exactly(t, {}) : close(t, unit(v), 1); }

/// A signed angle that is `half_turn` at most. A hair from opposite, the two ends of the range are one angle.
Verdict on_circle(const Trial& t, Value from, Value to, double half_turn) {
    if (is_zero(from) || is_zero(to))
        return exactly(t, {});
    const double across = outer(from, to).z;
    const double exact = std::atan2(across == 0 ? 0.0 : across, inner(from, to)) / pi * half_turn;
    const double error =
        std::abs(across == 0 ? t.out.x - exact : std::remainder(t.out.x - exact, 2 * half_turn));
    return within(error, t.bound, "outside the bound") &
           require(std::abs(t.out.x) <= rounded(half_turn), "outside the range");
}

Verdict polar(const Trial& t, double radius, double degrees) {
    const double radians = std::fmod(degrees, 360) / 180 * pi;
    if (std::fmod(degrees, 90) == 0)
        return exactly(t, Value{std::round(std::cos(radians)), std::round(std::sin(radians))} * radius);
    return close(t, Value{std::cos(radians), std::sin(radians)} * radius, std::abs(radius));
}

/// A step within `blur` of the distance may arrive or not.
Verdict moved(const Trial& t, double blur) {
    const Value from = t.in[0], to = t.in[1], d = to - from;
    const double step = t.in[2].x;
    if (!fits_float(d))
        return {};
    if (is_zero(d) || step >= norm(d) + blur)
        return require(t.bit, "has not arrived") & exactly(t, to);
    if (t.bit)
        return require(step >= norm(d) - blur, "arrived early") & exactly(t, to);
    Verdict verdict;
    for (const auto axis : {&Value::x, &Value::y, &Value::z})
        if (step >= 0)
            verdict = verdict & require((t.out.*axis - to.*axis) * std::copysign(1.0, d.*axis) < t.tiny,
                                        "past the goal");
    const double allowed = t.bound * (norm(from) + std::abs(step)) + (norm(d) + 1) * t.tiny;
    return verdict & close(t, t.out, from + unit(d) * std::min(step, norm(d)), allowed);
}

Verdict rotated(const Trial& t, Value v, Value goal, double max_radians, Value up) {
    constexpr double blur = 3e-7; // How well a float cross product tells an angle from a threshold.
    const double apart = angle(v, goal), size = norm(v);
    if (is_zero(v) || is_zero(goal) || max_radians == 0 || (max_radians > 0 && apart < 1e-6 - blur))
        return exactly(t, v);
    if (size * (1 + 1e-6) > float_max)
        return {};
    const bool aligned = apart < 1e-6 + blur;
    if (aligned && t.out == v)
        return require(true, "");

    const double grain = 2 * t.tiny / size; // A subnormal step in each component, as an angle.
    const double turn = max_radians > 0 ? std::min(max_radians, apart) : -std::min(-max_radians, pi - apart);
    const Verdict verdict =
        within(std::abs(norm(t.out) / size - 1), 1e-6 + grain, "length not kept") &
        within(std::abs(angle(v, t.out) - std::abs(turn)), t.bound + 2 * grain, "wrong angle turned");

    const bool opposite = pi - apart < 5e-7 - blur;
    if (aligned || (!opposite && pi - apart < 5e-7 + blur))
        return verdict;
    const Value axis = !opposite ? outer(unit(v), unit(goal)) : t.dimensions == 2 ? Value{0, 0, 1} : unit(up);
    const Value tangent = outer(axis, unit(v));
    if (norm(tangent) < 1e-3 && opposite)
        return verdict;
    const double tilt = t.dimensions == 2 ? 0 : 3e-7 / norm(tangent) * std::abs(std::sin(turn));
    const Value exact = unit(v) * std::cos(turn) + unit(tangent) * std::sin(turn);
    return verdict & within(angle(t.out, exact), t.bound + tilt + 2 * grain, "wrong way turned");
}

} // namespace

Verdict add(const Trial& t) { return as_written(t, rounded(t.in[0] + t.in[1])); }
Verdict subtract(const Trial& t) { return as_written(t, rounded(t.in[0] - t.in[1])); }
Verdict scale(const Trial& t) { return as_written(t, rounded(t.in[0] * t.in[1].x)); }

Verdict add_scaled(const Trial& t) {
    const Value a = t.in[0], term = t.in[1] * t.in[2].x;
    return sum(t, rounded(a + rounded(term)), a, term);
}

Verdict lerp(const Trial& t) {
    const Value a = t.in[0], b = t.in[1];
    const double share = t.in[2].x;
    if (share == 1)
        return exactly(t, b);
    return sum(t, rounded(a + rounded(rounded(b - a) * share)), a, (b - a) * share);
}

Verdict dot(const Trial& t) {
    const Value a = t.in[0], b = t.in[1];
    return as_written(t, float_dot(a, b), {inner(a, b)}, norm(a) * norm(b), dot_underflow(t));
}

Verdict cross(const Trial& t) {
    const Value a = t.in[0], b = t.in[1], exact = outer(a, b);
    const Value formula = rounded(rounded(Value{a.y * b.z, a.z * b.x, a.x * b.y}) -
                                  rounded(Value{a.z * b.y, a.x * b.z, a.y * b.x}));
    return t.dimensions == 2 ? as_written(t, {formula.z}, {exact.z}, norm(a) * norm(b), t.tiny)
                             : as_written(t, formula, exact, norm(a) * norm(b), t.tiny);
}

Verdict length(const Trial& t) { return close(t, {norm(t.in[0])}, norm(t.in[0])); }
Verdict length_squared(const Trial& t) { return as_written(t, float_dot(t.in[0], t.in[0])); }
Verdict distance(const Trial& t) {
    const Value d = t.in[1] - t.in[0];
    return fits_float(d) ? close(t, {norm(d)}, norm(d)) : require(t.out.x > float_max, "not infinite");
}

Verdict distance_squared(const Trial& t) {
    const Value d = t.in[1] - t.in[0];
    return as_written(t, float_dot(rounded(d), rounded(d)), {inner(d, d)}, inner(d, d), dot_underflow(t));
}

Verdict normalize(const Trial& t) { return unit_along(t, t.in[0]); }
Verdict normalize_or(const Trial& t) { return is_zero(t.in[0]) ? exactly(t, t.in[1]) : normalize(t); }
Verdict direction(const Trial& t) { return unit_along(t, t.in[1] - t.in[0]); }

Verdict direction_and_distance(const Trial& t) {
    const double apart = norm(t.in[1] - t.in[0]);
    return direction(t) & close(t, {t.second}, {apart}, 3e-7 * apart);
}

Verdict project(const Trial& t) {
    return is_zero(t.in[1]) ? exactly(t, {}) : close(t, projection(t.in[0], t.in[1]), norm(t.in[0]));
}

Verdict scalar_project(const Trial& t) {
    return is_zero(t.in[1]) ? exactly(t, {}) : close(t, {inner(t.in[0], unit(t.in[1]))}, norm(t.in[0]));
}

Verdict reject(const Trial& t) { return less_projection(t, 1); }
Verdict reflect(const Trial& t) { return less_projection(t, 2); }

Verdict clamp_length(const Trial& t) {
    const Value v = t.in[0];
    const double limit = std::max(t.in[1].x, 0.0), blur = 3e-7 * norm(v) + t.tiny;
    if (norm(v) + blur <= limit || (norm(v) - blur <= limit && t.out == v))
        return exactly(t, v);
    return close(t, unit(v) * limit, limit);
}

Verdict cos_between(const Trial& t) {
    if (is_zero(t.in[0]) || is_zero(t.in[1]))
        return exactly(t, {});
    return close(t, {cosine(t.in[0], t.in[1])}, 1) & require(std::abs(t.out.x) <= 1, "outside [-1, 1]");
}

Verdict angle_between(const Trial& t) {
    if (is_zero(t.in[0]) || is_zero(t.in[1]))
        return exactly(t, {});
    return close(t, {angle(t.in[0], t.in[1])}, 1) &
           require(t.out.x >= 0 && t.out.x <= float_pi, "outside [0, pi]");
}

Verdict signed_angle(const Trial& t) { return on_circle(t, t.in[0], t.in[1], pi); }

Verdict signed_angle_about(const Trial& t) {
    Trial magnitude = t;
    magnitude.out.x = std::abs(t.out.x);
    const double side = inner(unit(t.in[2]), outer(unit(t.in[0]), unit(t.in[1])));
    const bool sign_is_certain = is_zero(t.in[2]) || std::abs(side) > t.bound;
    return angle_between(magnitude) & require(!sign_is_certain || (t.out.x < 0) == (side < 0), "wrong sign");
}

Verdict heading_radians(const Trial& t) { return on_circle(t, {1, 0}, t.in[0], pi); }

Verdict heading_degrees(const Trial& t) {
    const bool on_an_axis = t.in[0].x == 0 || t.in[0].y == 0;
    return on_circle(t, {1, 0}, t.in[0], 180) &
           require(!on_an_axis || std::fmod(t.out.x, 90) == 0, "not exact");
}

Verdict direction_from_degrees(const Trial& t) { return polar(t, 1, t.in[0].x); }
Verdict lengthdir(const Trial& t) { return polar(t, t.in[0].x, -t.in[1].x); }

Verdict direction_from_radians(const Trial& t) {
    const double radians = t.in[0].x;
    if (std::abs(radians) > 8192)
        return require(!is_zero(t.out), "not a unit vector") & close(t, t.out, unit(t.out), 4e-7);
    return close(t, {std::cos(radians), std::sin(radians)}, 1);
}

// By Rodrigues' formula, from the quaternion's axis and angle.
Verdict forward_from_quaternion(const Trial& t) {
    const Value v = t.in[1], axis = unit(t.in[0]);
    const double turn = is_zero(axis) ? 0 : 2 * std::atan2(norm(t.in[0]), t.in[0].w);
    const Value along = axis * inner(axis, v);
    const Value exact = along + (v - along) * std::cos(turn) + outer(axis, v) * std::sin(turn);
    const bool coordinate_axis = largest(v) == 1 && inner(v, v) == 1;
    return coordinate_axis ? close(t, t.out, exact, 4e-7) : close(t, exact, norm(v));
}

Verdict velocity_towards(const Trial& t) {
    const Value d = t.in[1] - t.in[0];
    const double speed = t.in[2].x;
    return is_zero(d) ? exactly(t, {}) : close(t, unit(d) * speed, std::abs(speed));
}

Verdict move_towards(const Trial& t) { return moved(t, 3e-7 * norm(t.in[1] - t.in[0]) + t.tiny); }
Verdict rotate_towards(const Trial& t) { return rotated(t, t.in[0], t.in[1], t.in[2].x, t.in[3]); }

Verdict turn_to_face(const Trial& t) {
    const Value d = t.in[2] - t.in[1];
    return rotated(t, t.in[0], fits_float(d) ? rounded(d) : rounded(d * 0.5), t.in[3].x, t.in[4]);
}

Verdict fast_normalize(const Trial& t) { return in_fast_range(t.in[0]) ? normalize(t) : Verdict{}; }

Verdict fast_angle_between(const Trial& t) {
    return in_fast_range(t.in[0]) && in_fast_range(t.in[1]) ? angle_between(t) : Verdict{};
}

Verdict fast_move_towards(const Trial& t) {
    const double step = std::abs(t.in[2].x);
    return in_fast_range(t.in[1] - t.in[0]) && step <= 1e9 ? moved(t, t.bound * (norm(t.in[0]) + step))
                                                           : Verdict{};
}

} // namespace table::oracle
