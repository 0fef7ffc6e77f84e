#include "oracle_maths.hpp"

namespace table::oracle {
namespace {

/// Three-valued logic: `either` is within the declared distance of an edge.
enum Answer { no, either, yes };

Answer operator&&(Answer a, Answer b) { return std::min(a, b); }
Answer operator||(Answer a, Answer b) { return std::max(a, b); }
Answer operator!(Answer a) { return a == yes ? no : a == no ? yes : either; }
Answer known(bool value) { return value ? yes : no; }
Answer between(bool surely, bool possibly) { return surely ? yes : possibly ? either : no; }
Answer at_most(double a, double b, double slack) { return between(a + slack <= b, a - slack <= b); }

Verdict judge(const Trial& t, Answer answer) {
    return answer == either ? Verdict{}
                            : require(t.bit == (answer == yes), t.bit ? "should be false" : "should be true");
}

double slack_at(const Trial& t, double distance) {
    return distance == 0 ? 0 : t.bound * distance + dot_underflow(t);
}

Answer inside(const Trial& t, Value d, double radius) {
    return known(radius >= 0 && fits_float(d)) && at_most(norm(d), radius, slack_at(t, norm(d)));
}

Answer ahead(const Trial& t, Value forward, Value d) {
    return known(!is_zero(forward) && !is_zero(d) && fits_float(d)) &&
           !at_most(cosine(forward, d), 0, t.bound);
}

struct Cone {
    explicit Cone(Value cone) : degrees(cone.x), range(cone.y), near(cone.z) {}
    [[nodiscard]] double min_cosine() const { return std::cos(std::max(degrees, 0.112) / 360 * pi); }

    double degrees, range, near;
};

Answer faces(const Trial& t, Value forward, const Cone& cone, Value d) {
    if (cone.degrees == 360)
        return yes;
    return known(cone.degrees > 0 && !is_zero(forward)) &&
           !at_most(cosine(forward, d), cone.min_cosine(), t.bound);
}

/// Casts the cone's ray that passes nearest the sphere's centre. `lean` is 1 to give every tolerance to
/// seeing, and -1 to give it to not seeing.
bool ray_hits(const Trial& t, Value forward, const Cone& cone, Value d, double true_radius, double lean) {
    const double distance = norm(d), grown = true_radius + lean * slack_at(t, distance);
    const double radius = std::max(grown, 0.0), range = cone.range + std::min(grown, 0.0);
    const double min_cosine = cone.min_cosine() - lean * t.bound;
    const bool all_round = cone.degrees == 360;
    if (!all_round && (cone.degrees == 0 || is_zero(forward) || min_cosine >= 1))
        return false;
    const double off =
        all_round ? 0 : std::max(0.0, angle(forward, d) - std::acos(std::max(min_cosine, -1.0)));
    const double miss = distance * std::sin(off);
    return off < pi / 2 && miss <= radius &&
           distance * std::cos(off) - std::sqrt(radius * radius - miss * miss) <= range;
}

Answer touches_band(const Trial& t, Value d, double radius, double fov_degrees, Value up) {
    if (t.dimensions == 2 || fov_degrees >= 180 || is_zero(up))
        return yes;
    const double beyond = std::abs(angle(up, d) - pi / 2) - fov_degrees / 360 * pi;
    return known(fov_degrees > 0) && at_most(norm(d) * std::sin(beyond), radius, slack_at(t, norm(d)));
}

/// The axes of a box or a gate, and how many times the bound grows for them.
struct Frame {
    Value depth, width, height;
    double blur = 1;
};

Frame frame(const Trial& t, Value forward, Value up) {
    const Value depth = unit(forward);
    if (t.dimensions == 2) {
        up = {0, 0, 1};
    } else if (is_zero(outer(up, forward))) {
        if (std::abs(std::abs(depth.x) - 0.5) < t.bound)
            return {depth, {}, {}, broken};
        up = std::abs(depth.x) > 0.5 ? Value{0, 0, 1} : Value{1, 0, 0};
    }
    const Value width = unit(outer(up, forward));
    return {depth, width, outer(depth, width), norm(up) * norm(forward) / norm(outer(up, forward))};
}

Answer across(Value d, Value axis, double half_size, double slack) {
    return known(half_size >= 0) && at_most(std::abs(inner(d, axis)), half_size, slack);
}

/// For a point known only to lie between `first` and `last`.
Answer across(Value first, Value last, Value axis, double half_size, double slack) {
    return across((first + last) * 0.5, axis, half_size, slack + std::abs(inner(last - first, axis)) / 2);
}

} // namespace

Verdict in_range(const Trial& t) { return judge(t, inside(t, t.in[1] - t.in[0], t.in[2].x)); }
Verdict in_front(const Trial& t) { return judge(t, ahead(t, t.in[1], t.in[2] - t.in[0])); }

Verdict in_reach(const Trial& t) {
    const Value d = t.in[3] - t.in[0];
    return judge(t, inside(t, d, t.in[2].x) && ahead(t, t.in[1], d));
}

Verdict in_cone(const Trial& t) {
    const Value d = t.in[3] - t.in[0];
    const Cone cone(t.in[2]);
    return judge(t, inside(t, d, cone.range) && (inside(t, d, cone.near) || faces(t, t.in[1], cone, d)));
}

Verdict fast_in_cone(const Trial& t) {
    const Value forward = t.in[1], d = t.in[3] - t.in[0];
    const Cone cone(t.in[2]);
    if (!in_fast_range(d))
        return {};
    if (is_zero(forward) || std::abs(norm(forward) - 1) <= 1e-6)
        return in_cone(t);
    return judge(t, inside(t, d, cone.range) && (inside(t, d, cone.near) || either));
}

Verdict in_view(const Trial& t) {
    const Value forward = t.in[1], d = t.in[3] - t.in[0];
    const Cone cone(t.in[2]);
    const double radius = t.in[4].x;
    if (!(radius >= 0) || std::isinf(radius) || !fits_float(d) || std::isnan(t.in[5].x))
        return judge(t, no);
    const Answer near = inside(t, d, std::min(cone.near, cone.range) + radius);
    const Answer hit =
        between(ray_hits(t, forward, cone, d, radius, -1), ray_hits(t, forward, cone, d, radius, 1));
    return judge(t, near || (hit && touches_band(t, d, radius, t.in[5].x, t.in[6])));
}

Verdict in_sphere_trigger(const Trial& t) {
    return judge(t, inside(t, t.in[0] - t.in[2], t.in[4].x) && ahead(t, t.in[3], t.in[1]));
}

Verdict in_box_trigger(const Trial& t) {
    const Value d = t.in[0] - t.in[2], forward = t.in[3];
    if (is_zero(forward) || !fits_float(d))
        return judge(t, no);
    if (norm(d) > 1e38)
        return {};
    const Frame axes = frame(t, forward, t.in[7]);
    const double slack = slack_at(t, norm(d)) * axes.blur;
    return judge(t, ahead(t, forward, t.in[1]) && across(d, axes.depth, t.in[4].x, slack) &&
                        across(d, axes.width, t.in[5].x, slack) &&
                        (t.dimensions == 2 ? yes : across(d, axes.height, t.in[6].x, slack)));
}

Verdict crossed_gate(const Trial& t) {
    const Value start = t.in[0] - t.in[2], end = t.in[1] - t.in[2], forward = t.in[3];
    if (is_zero(forward) || t.in[0] == t.in[1] || !fits_float(start) || !fits_float(end))
        return judge(t, no);
    if (std::max({norm(start), norm(end), norm(end - start)}) > 1e38)
        return {};
    const Frame axes = frame(t, forward, t.in[6]);
    const double slack = slack_at(t, std::max(norm(start), norm(end)));
    const double behind = -inner(start, axes.depth), beyond = inner(end, axes.depth), run = behind + beyond;
    const Answer crosses = !at_most(behind, 0, slack) && at_most(0, beyond, slack);

    // The stretch of the step that is within the slack of the plane.
    const Value first =
        start + (end - start) * (run > 0 ? std::clamp((behind - slack) / run, 0.0, 1.0) : 0.0);
    const Value last = start + (end - start) * (run > 0 ? std::clamp((behind + slack) / run, 0.0, 1.0) : 1.0);
    return judge(
        t, crosses && across(first, last, axes.width, t.in[4].x, slack * axes.blur) &&
               (t.dimensions == 2 ? yes : across(first, last, axes.height, t.in[5].x, slack * axes.blur)));
}

} // namespace table::oracle
