// Where a viewer's beams start: the directions of a quadrant that its cone covers.
//
// `in_cone` rounds, so the cone has no exact edge. It gets two instead: no tile outside the outer cone passes
// the test, and every tile inside the inner one does. Beams fill the outer cone, so that a narrow cone costs
// little, and only the few tiles that they light outside the inner one need the test itself.
//
// Directions are compared by their diamond angle, which needs no trigonometry: it is x / (x + y) in the
// quadrant, and goes on to 4 round the circle.
#pragma once

#include "kernels/fog/fog_slopes.hpp"
#include "kernels/math/scalars.hpp"

#include <math.h>

namespace sightlane::kernels {
namespace {

/// The first beam of a wedge, and the slopes between which all its tiles are in the cone.
struct WedgeEdges {
    WholeSlope low, high;
    float sure_low, sure_high;
};

constexpr float sure_of_x_axis = 1e30F;
constexpr WedgeEdges whole_quadrant{before_y_axis, along_x_axis, -1.0F, sure_of_x_axis};
constexpr WedgeEdges doubtful_quadrant{before_y_axis, along_x_axis, -1.0F, -1.0F};

SIGHTLANE_INLINE double diamond_angle(double x, double y) {
    const double part = x / (::fabs(x) + ::fabs(y));
    return y >= 0 ? part : 2 - part;
}

/// The outer and the inner cone of one angle.
class ConeEdges {
public:
    /// Calls `visit(edges)` for each wedge of the quadrant that the cone covers: two if all that it leaves
    /// out lies inside. The forward is the quadrant's (x, y).
    template <class Visit>
    SIGHTLANE_INLINE void for_each_wedge(float k, double x, double y, Visit visit) {
        if (x == 0 && y == 0)
            return;
        if (k != k_)
            set_angle(k);
        const double middle = diamond_angle(x, y);
        const Span outer = span_of(outer_, x, y, middle), inner = span_of(inner_, x, y, middle);
        for (double turn = 0; turn <= 4; turn += 4)
            if (outer.low - turn <= 1 && outer.high - turn >= 0)
                visit(WedgeEdges{slope_below(outer.low - turn), slope_above(outer.high - turn),
                                 sure_slope(inner.low - turn), sure_slope(inner.high - turn)});
    }

private:
    struct HalfAngle {
        double cosine, sine;
    };
    struct Span {
        double low, high;
    };

    SIGHTLANE_INLINE void set_angle(float k) {
        // `in_cone` errs by less than 4e-7 in the cosine, and a sure slope's roundings by 1e-7.
        constexpr double margin = 1e-6;
        const double cosine = k < 0 ? -::sqrt(-double{k}) : ::sqrt(double{k});
        const auto with_sine = [](double c) { return HalfAngle{c, ::sqrt(1 - c * c)}; };
        k_ = k;
        outer_ = with_sine(greater(cosine - margin, -1.0));
        // A negative angle covers nothing.
        inner_ = cosine + margin < 1 ? with_sine(cosine + margin) : HalfAngle{1, -0.01};
    }

    /// Each edge is taken within half a turn of the middle, which is in [-1, 3].
    SIGHTLANE_INLINE static Span span_of(HalfAngle half, double x, double y, double middle) {
        const auto away = [](double angle) { return angle < -1 ? angle + 4 : angle > 3 ? angle - 4 : angle; };
        const auto [c, s] = half;
        return {middle - away(middle - diamond_angle(c * x - s * y, c * y + s * x)),
                middle + away(diamond_angle(c * x + s * y, c * y - s * x) - middle)};
    }

    SIGHTLANE_INLINE static WholeSlope slope_below(double angle) {
        const int run = static_cast<int>(angle * slope_scale) - 1;
        return run < 0 ? before_y_axis : WholeSlope{run, slope_scale - run};
    }

    SIGHTLANE_INLINE static WholeSlope slope_above(double angle) {
        const int run = static_cast<int>(angle * slope_scale) + 2;
        return run >= slope_scale ? along_x_axis : WholeSlope{run, slope_scale - run};
    }

    SIGHTLANE_INLINE static float sure_slope(double angle) {
        return angle <= 0 ? -1.0F : angle >= 1 ? sure_of_x_axis : static_cast<float>(angle / (1 - angle));
    }

    float k_ = 2;
    HalfAngle outer_ = {}, inner_ = {};
};

} // namespace
} // namespace sightlane::kernels
