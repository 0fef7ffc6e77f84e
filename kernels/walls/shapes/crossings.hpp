// Where a ray enters and leaves a round shape or a box, with a pair of ray and shape in each lane.
//
// The ray is taken into the shape's own frame, from the end that is nearer to the shape. That makes the
// answer symmetric, and keeps it accurate however far away the other end is.
#pragma once

#include "kernels/math/lookups.hpp"
#include "kernels/math/scalars.hpp"
#include "kernels/walls/shapes/shape_table.hpp"
#include "kernels/walls/tree/tree_lanes.hpp"

namespace sightlane::kernels {
namespace {

/// The first D lanes of `v`, then zeros, and `last`.
template <int D>
SIGHTLANE_INLINE Vec<4> row_of(Vec<D> v, Float last) {
    return each<4>([&](int c) { return c < D ? v[c] : c == 3 ? last : Float(0.0F); });
}

template <int D>
SIGHTLANE_INLINE Vec<D> first_axes(Vec<4> row) {
    return each<D>([&](int c) { return row[c]; });
}

template <int D, class Test>
SIGHTLANE_INLINE Bool on_all_axes(Test test) {
    return fold<D>(test(0), [&](Bool all, int k) { return all & test(k); });
}

template <int D, class Test>
SIGHTLANE_INLINE Bool on_any_axis(Test test) {
    return fold<D>(test(0), [&](Bool any, int k) { return any | test(k); });
}

/// A frame magnifies by less than 2^42, so any point fits in it at this share of its distance.
constexpr float far_pull = 0x1p-44F;

/// `PlacedShape` in lanes.
template <int D>
struct ShapeFrame {
    Vec<D> rows[std::size_t{D}], position;
    Float half_length, margin, density;

    SIGHTLANE_INLINE ShapeFrame(const PlacedShape* shapes, const std::uint32_t* indices) {
        const auto row = [&](std::size_t k) {
            return look_up_four(reinterpret_cast<const char*>(shapes) + 16 * k, indices, 16);
        };
        for_each_column<D>([&](std::size_t k) {
            Vec<4> values = row(k);
            rows[k] = first_axes<D>(values);
            position.axes[k] = values[3];
        });
        Vec<4> rest = row(3);
        half_length = rest[0];
        margin = rest[1];
        density = rest[2];
    }

    SIGHTLANE_INLINE Vec<D> turned(Vec<D> v) const {
        return each<D>([&](int k) { return dot(rows[k], v); });
    }
    SIGHTLANE_INLINE Vec<D> local(Vec<D> point) const { return turned(point - position); }

    /// A ray's end that would overflow is pulled in by `far_pull`. It is still very far, in the same
    /// direction.
    SIGHTLANE_INLINE Vec<D> local_end(Vec<D> point, Bool& pulled) const {
        Vec<D> end = local(point);
        pulled = !is_finite(end);
        if (SIGHTLANE_RARELY(any(pulled)))
            end = select(pulled, turned(point * far_pull - position * far_pull), end);
        return end;
    }

    SIGHTLANE_INLINE Vec<D> normal_in_world(Vec<D> normal) const {
        return fold<D>(rows[0] * normal[0], [&](Vec<D> sum, int k) { return sum + rows[k] * normal[k]; });
    }
};

/// A difference of two floats, at this scale, neither overflows nor has a subnormal reciprocal.
constexpr float ray_scale = 0x1p-4F;

/// `close + t * heading` in a shape's frame, for t from 0 to `end`. In the world, t is the distance along the
/// ray's longest axis.
template <int D>
struct LocalRay {
    Bool reversed; ///< It starts from `to`.
    Vec<D> close, remote, heading, world_heading;
    Float end, distance;

    SIGHTLANE_INLINE LocalRay(const ShapeFrame<D>& frame, Vec<D> from, Vec<D> to) {
        const Float to_from = largest_magnitude(from - frame.position);
        const Float to_to = largest_magnitude(to - frame.position);
        const Bool comes_first = fold<D>(to[0] < from[0], [&](Bool tie, int c) {
            return (to[c] < from[c]) | (equal(to[c], from[c]) & tie);
        });
        reversed = (to_to < to_from) | (equal(to_to, to_from) & comes_first);
        distance = min(to_from, to_to);
        Vec<D> start = select(reversed, to, from), stop = select(reversed, from, to);
        Vec<D> along = stop * ray_scale - start * ray_scale;
        const Float longest = max(largest_magnitude(along), tiny);
        world_heading = along * (1.0F / longest);
        end = longest * (1 / ray_scale);
        close = frame.local(start);
        Bool pulled = no_lanes();
        remote = frame.local_end(stop, pulled);
        heading = frame.turned(world_heading);
    }

    SIGHTLANE_INLINE Vec<D> to() const { return select(reversed, close, remote); }
};

/// Of a ray's whole line. A miss may be NaN.
struct Chord {
    Float enter, leave;

    SIGHTLANE_INLINE Bool touches(Float end) const {
        return (enter <= leave) & (enter <= end) & (leave >= 0.0F);
    }
};

/// A capsule, which may have no length.
template <int D>
class RoundCrossing {
public:
    SIGHTLANE_INLINE explicit RoundCrossing(const ShapeFrame<D>& frame)
        : half_length_(frame.half_length), reach_(1.0F + frame.margin) {}

    SIGHTLANE_INLINE void cross(const ShapeFrame<D>& /*frame*/, const LocalRay<D>& ray) {
        // Where the line meets the endless cylinder beyond a tip, it meets the capsule in that tip's ball.
        Chord side = through_ball(with_y(ray.close, 0.0F), with_y(ray.heading, 0.0F));
        const Float y_in = ray.close[1] + ray.heading[1] * side.enter;
        const Float y_out = ray.close[1] + ray.heading[1] * side.leave;
        const auto tip = [&](Float y) {
            return through_ball(with_y(ray.close, ray.close[1] - on_axis(y)), ray.heading);
        };
        chord = {select(abs(y_in) <= half_length_, side.enter, tip(y_in).enter),
                 select(abs(y_out) <= half_length_, side.leave, tip(y_out).leave)};
    }

    SIGHTLANE_INLINE Bool holds(Vec<D> point) const {
        Vec<D> out = off_axis(point);
        return dot(out, out) <= square(reach_);
    }

    /// The margin lies outside, so an end is either held or off the shape.
    SIGHTLANE_INLINE Bool is_left(const LocalRay<D>& /*ray*/, Bool /*by_remote_end*/, bool /*casts*/) const {
        return no_lanes();
    }

    SIGHTLANE_INLINE Vec<D> normal(const LocalRay<D>& ray) const {
        const Float t = select(ray.reversed, chord.leave, chord.enter);
        return off_axis(select(chord.touches(ray.end), ray.close + ray.heading * t, ray.to()));
    }

    Chord chord;

private:
    SIGHTLANE_INLINE static Vec<D> with_y(Vec<D> v, Float y) {
        return each<D>([&](int c) { return c == 1 ? y : v[c]; });
    }

    /// By way of the closest point, since the textbook quadratic cancels for a start that is far away.
    SIGHTLANE_INLINE static Chord through_ball(Vec<D> start, Vec<D> heading) {
        const Float slowness = 1.0F / max(dot(heading, heading), tiny);
        const Float middle = -dot(start, heading) * slowness;
        Vec<D> closest = start + heading * middle;
        const Float half = sqrt((1.0F - dot(closest, closest)) * slowness);
        return {middle - half, middle + half};
    }

    SIGHTLANE_INLINE Float on_axis(Float y) const { return clamp(y, -half_length_, half_length_); }
    SIGHTLANE_INLINE Vec<D> off_axis(Vec<D> point) const {
        return with_y(point, point[1] - on_axis(point[1]));
    }

    Float half_length_, reach_;
};

/// The slab test. Each face has three planes:
///
///     held | on the face        | off the box
///        inner    1   surface  outer
///
/// `surface` covers the box's own rounding. A ray touches within that and its own, so that boxes which meet
/// leave no gap. All three depend on the box alone, so one step of a bullet ends where the next one starts.
template <int D>
class BoxCrossing {
public:
    SIGHTLANE_INLINE explicit BoxCrossing(const ShapeFrame<D>& frame) {
        Vec<D> error = error_of(frame, 0.0F);
        inner_ = each<D>([&](int k) { return max(1.0F - (least_margin + error[k] * 4.0F), 0.5F); });
        surface_ = each<D>([&](int k) { return 1.0F + error[k]; });
        outer_ = each<D>([&](int k) { return 1.0F + (least_margin + error[k] * 4.0F); });
    }

    SIGHTLANE_INLINE void cross(const ShapeFrame<D>& frame, const LocalRay<D>& ray) {
        Vec<D> error = error_of(frame, ray.distance);
        for_each_column<D>([&](std::size_t k) {
            const Float heading = ray.heading.axes[k], graze = 1.0F + error.axes[k];
            const Float slowness = 1.0F / max(abs(heading), 0x1p-100F);
            const Float start = facing(ray.close.axes[k], heading);
            enter_.axes[k] = (-graze - start) * slowness;
            leave_.axes[k] = (graze - start) * slowness;
        });
        chord = {fold<D>(enter_[0], [&](Float last, int k) { return max(enter_[k], last); }),
                 fold<D>(leave_[0], [&](Float first, int k) { return min(leave_[k], first); })};
    }

    SIGHTLANE_INLINE Bool holds(Vec<D> point) const {
        return on_all_axes<D>([&](int k) { return abs(point[k]) < inner_[k]; });
    }

    /// Whether one end is on a face, and the ray goes from there out through that face, or along it. Along
    /// an edge it does not count, since that may be the seam between two boxes. Nor does going out, if the
    /// ray first comes in through another face. A cast that comes in is never spared, since the step of a
    /// bullet that ended there may not have touched the box.
    SIGHTLANE_INLINE Bool is_left(const LocalRay<D>& ray, Bool by_remote_end, bool casts) const {
        Vec<D> end = select(by_remote_end, ray.remote, ray.close);
        Vec<D> other = select(by_remote_end, ray.close, ray.remote);
        Bool on_a_face = no_lanes(), on_an_edge = no_lanes(), goes_out = no_lanes(), goes_along = no_lanes();
        Bool comes_in = no_lanes();
        SIGHTLANE_UNROLL(3)
        for (int k = 0; k < D; ++k) {
            const Bool on_face = abs(end[k]) >= inner_[k];
            const Float other_end = facing(other[k], end[k]);
            goes_out = goes_out | (on_face & (other_end > abs(end[k])) & is_crossed(k, !by_remote_end));
            goes_along = goes_along | (on_face & (other_end >= inner_[k]));
            // Feet that a game puts on a seam are off it by their own rounding too.
            const Float outside = casts ? surface_[k] : outer_[k] - least_margin;
            comes_in = comes_in | ((abs(end[k]) > outside) & (other_end < abs(end[k])));
            on_an_edge = on_an_edge | (on_a_face & on_face);
            on_a_face = on_a_face | on_face;
        }
        return on_all_axes<D>([&](int k) { return abs(end[k]) <= outer_[k]; }) &
               ((goes_out & !comes_in) | (goes_along & !(casts ? on_an_edge | comes_in : on_an_edge)));
    }

    SIGHTLANE_INLINE Vec<D> normal(const LocalRay<D>& ray) const {
        const Float back = select(ray.reversed, Float(1.0F), Float(-1.0F));
        return each<D>(
            [&](int k) { return select(is_crossed(k, ray.reversed), facing(back, ray.heading[k]), 0.0F); });
    }

    Chord chord;

private:
    static constexpr float least_margin = 0x1p-10F;

    /// In the box's frame: the rounding of its position, and of a point this far from it.
    SIGHTLANE_INLINE static Vec<D> error_of(const ShapeFrame<D>& frame, Float distance) {
        const Float reach = frame.margin + distance;
        Vec<D> in_world =
            each<D>([&](int c) { return abs(frame.position[c]) * 0x1p-23F + reach * 0x1p-21F; });
        return each<D>(
            [&](int k) { return dot(each<D>([&](int c) { return abs(frame.rows[k][c]); }), in_world); });
    }

    /// `a`, negated where `direction` is negative.
    SIGHTLANE_INLINE static Float facing(Float a, Float direction) { return select(direction < 0.0F, -a, a); }

    /// Whether the line enters the box across this axis, or with `leaving` leaves it.
    SIGHTLANE_INLINE Bool is_crossed(int k, Bool leaving) const {
        return equal(select(leaving, leave_[k], enter_[k]), select(leaving, chord.leave, chord.enter));
    }

    Vec<D> inner_, surface_, outer_, enter_, leave_;
};

} // namespace
} // namespace sightlane::kernels
