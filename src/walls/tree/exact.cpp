// Each question is the sign of a determinant. Doubles behind an error bound answer most, and an exact sum the
// rest. Every value is a sum of products of up to three floats, so it is a multiple of 2^-447 below 2^400: no
// double overflows or underflows.
#include "src/walls/tree/exact.hpp"

#include <array>
#include <cassert>
#include <math.h>

namespace sightlane::walls {
namespace {

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }
double magnitude(double value) { return ::fabs(value); }

/// A sum with no rounding, kept as doubles of rising magnitude whose bits do not overlap (Shewchuk, "Adaptive
/// Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).
class ExactSum {
public:
    /// Two floats have 48 bits between them, which fit a double.
    void add_product(float a, float b) { add(double{a} * double{b}); }

    /// Three have 72, so the product of two is first split into halves of 26 bits, by Veltkamp's method.
    void add_product(float a, float b, float c) {
        const double product = double{a} * double{b};
        const double scaled = product * (0x1p27 + 1);
        const double high = scaled - (scaled - product);
        add(high * double{c});
        add((product - high) * double{c});
    }

    /// Rounded, but with the right sign, since the largest part outweighs all the others.
    [[nodiscard]] double value() const {
        double sum = 0;
        for (int i = 0; i < count_; ++i)
            sum += parts_[i];
        return sum != 0 || count_ == 0 ? sum : parts_[count_ - 1];
    }

private:
    /// Each addition makes at most one more part, and a 3D determinant takes this many.
    static constexpr int most_parts = 48;

    void add(double carried) {
        if (carried == 0)
            return;
        assert(count_ < most_parts);
        int kept = 0;
        for (int i = 0; i < count_; ++i) {
            const double sum = carried + parts_[i];
            const double taken = sum - carried;
            const double lost = (carried - (sum - taken)) + (parts_[i] - taken);
            parts_[kept] = lost;
            kept += static_cast<int>(lost != 0);
            carried = sum;
        }
        parts_[kept] = carried;
        count_ = kept + static_cast<int>(carried != 0);
    }

    double parts_[most_parts];
    int count_ = 0;
};

/// A determinant in doubles, as a sum of products of differences.
class RoughSum {
public:
    /// `size` is the sum of the magnitudes of the products in the term.
    void add(double term, double size) {
        sum_ += term;
        size_ += size;
    }

    /// A term is rounded at most 10 times, by 2^-53 each: three differences, two products and five sums. The
    /// bound takes 16. If every term is 0 then so is the true sum, and it is known exactly.
    [[nodiscard]] bool is_within(double share) const { return magnitude(sum_) * share >= size_ * 0x1p-49; }
    [[nodiscard]] double value() const { return sum_; }

private:
    double sum_ = 0;
    double size_ = 0;
};

using Point = const float*;

double difference(Point to, Point from, int axis) { return double{to[axis]} - double{from[axis]}; }

/// The determinant of `b - a` and `c - a`. The differences may not be exact, so this multiplies them out.
SIGHTLANE_NOINLINE double exact_determinant(Point a, Point b, Point c) {
    ExactSum exact;
    const auto add_determinant = [&](Point p, Point q) {
        exact.add_product(p[0], q[1]);
        exact.add_product(-p[1], q[0]);
    };
    add_determinant(a, b);
    add_determinant(b, c);
    add_determinant(c, a);
    return exact.value();
}

/// The same for `b - a`, `c - a` and `d - a`.
SIGHTLANE_NOINLINE double exact_determinant(Point a, Point b, Point c, Point d) {
    constexpr int axis_cycles[3][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}};
    ExactSum exact;
    const auto add_determinant = [&](Point p, Point q, Point r) {
        for (const auto& [i, j, k] : axis_cycles) {
            exact.add_product(p[i], q[j], r[k]);
            exact.add_product(-p[i], q[k], r[j]);
        }
    };
    add_determinant(b, c, d);
    add_determinant(a, d, c);
    add_determinant(a, b, d);
    add_determinant(a, c, b);
    return exact.value();
}

/// The commonest close call is a ray along a level floor or a straight wall, which needs no arithmetic.
template <int D>
bool lies_along(const kernels::CloseCall<D>& call) {
    for (int axis = 0; axis < D; ++axis) {
        bool alike = call.from[axis] == call.to[axis];
        for (const auto& corner : call.corners)
            alike = alike && corner[axis] == call.from[axis];
        if (alike)
            return true;
    }
    return false;
}

/// A line in 2D. The height of a point over it is a determinant, and all of them share the normal.
template <int D>
class Plane {
public:
    /// Through D points.
    explicit Plane(const std::array<Point, std::size_t{D}>& corners) : corners_(corners) {
        const auto edge = [&](std::size_t corner, int axis) {
            return difference(corners[corner], corners[0], axis);
        };
        const auto set = [&](int axis, double plus, double minus) {
            normal[axis] = plus - minus;
            size_[axis] = magnitude(plus) + magnitude(minus);
        };
        if constexpr (D == 2) {
            set(0, 0, edge(1, 1));
            set(1, edge(1, 0), 0);
        } else {
            set(0, edge(1, 1) * edge(2, 2), edge(1, 2) * edge(2, 1));
            set(1, edge(1, 2) * edge(2, 0), edge(1, 0) * edge(2, 2));
            set(2, edge(1, 0) * edge(2, 1), edge(1, 1) * edge(2, 0));
        }
    }

    /// Times the length of the normal, and to within `share` of itself. A share of 1 gives the right sign.
    [[nodiscard]] double height_of(Point point, double share) const {
        RoughSum rough;
        for (int axis = 0; axis < D; ++axis) {
            const double offset = difference(point, corners_[0], axis);
            rough.add(offset * normal[axis], magnitude(offset) * size_[axis]);
        }
        if (rough.is_within(share))
            return rough.value();
        if constexpr (D == 2)
            return exact_determinant(corners_[0], corners_[1], point);
        else
            return exact_determinant(corners_[0], corners_[1], corners_[2], point);
    }

    [[nodiscard]] int side_of(Point point) const { return sign_of(height_of(point, 1)); }

    double normal[3] = {};

private:
    std::array<Point, std::size_t{D}> corners_;
    double size_[3] = {};
};

template <int D>
Plane<D> plane_of_wall(const kernels::CloseCall<D>& call) {
    if constexpr (D == 2)
        return Plane<2>({call.corners[0], call.corners[1]});
    else
        return Plane<3>({call.corners[0], call.corners[1], call.corners[2]});
}

/// Whether the ray's whole line touches the wall.
bool is_in_line(const kernels::CloseCall<2>& call) {
    const auto& [p, q] = call.corners;
    const Plane<2> ray({call.from, call.to});
    return ray.side_of(p) * ray.side_of(q) <= 0;
}

/// It is inside, or on an edge, unless it passes two edges on different sides.
bool is_in_line(const kernels::CloseCall<3>& call) {
    const auto& [p, q, r] = call.corners;
    const int pq = Plane<3>({call.from, call.to, p}).side_of(q);
    const int qr = Plane<3>({call.from, call.to, q}).side_of(r);
    const int rp = Plane<3>({call.from, call.to, r}).side_of(p);
    return pq * qr >= 0 && qr * rp >= 0 && rp * pq >= 0;
}

} // namespace

template <int D>
bool blocks_exactly(const kernels::CloseCall<D>& call) noexcept {
    if (lies_along(call))
        return false;
    const Plane<D> wall = plane_of_wall(call);
    return wall.side_of(call.from) * wall.side_of(call.to) < 0 && is_in_line(call);
}

template <int D>
float fraction_to(const kernels::CloseCall<D>& call, bool surely_crosses) noexcept {
    if (!surely_crosses && lies_along(call))
        return 1;
    const Plane<D> wall = plane_of_wall(call);
    const double from = wall.height_of(call.from, 0x1p-26), to = wall.height_of(call.to, 0x1p-26);
    if (!surely_crosses && (from == 0 || sign_of(from) == sign_of(to) || !is_in_line(call)))
        return 1;
    return kernels::hit_fraction(from / (from - to));
}

template <int D>
void find_normal(const kernels::CloseCall<D>& call, float (&normal)[3]) noexcept {
    const Plane<D> wall = plane_of_wall(call);
    const double size = magnitude(wall.normal[0]) + magnitude(wall.normal[1]) + magnitude(wall.normal[2]);
    const double scale = size == 0 ? 0 : (wall.height_of(call.from, 1) < 0 ? -1 : 1) / size;
    for (int axis = 0; axis < 3; ++axis)
        normal[axis] = static_cast<float>(wall.normal[axis] * scale);
}

template bool blocks_exactly(const kernels::CloseCall<2>&) noexcept;
template bool blocks_exactly(const kernels::CloseCall<3>&) noexcept;
template float fraction_to(const kernels::CloseCall<2>&, bool) noexcept;
template float fraction_to(const kernels::CloseCall<3>&, bool) noexcept;
template void find_normal(const kernels::CloseCall<2>&, float (&)[3]) noexcept;
template void find_normal(const kernels::CloseCall<3>&, float (&)[3]) noexcept;

} // namespace sightlane::walls
