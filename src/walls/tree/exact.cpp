// Each question is the sign of a determinant. Doubles behind an error bound answer most, and an exact sum the
// rest. Every value is a sum of products of up to three floats, so it is a multiple of 2^-447 below 2^400: no
// double overflows or underflows.
#include "src/walls/tree/exact.hpp"

#include <cassert>

namespace sightlane::walls {
namespace {

int sign_of(double value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }
double magnitude(double value) { return value < 0 ? -value : value; }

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

    /// The largest part outweighs all the others.
    [[nodiscard]] int sign() const { return count_ == 0 ? 0 : sign_of(parts_[count_ - 1]); }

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
    void add(double term) {
        sum_ += term;
        size_ += magnitude(term);
    }

    /// A term is rounded at most 10 times, by 2^-53 each: three differences, two products and five sums. The
    /// bound takes 16. If every term is 0 then so is the true sum, and the sign is known too.
    [[nodiscard]] bool knows_sign() const { return magnitude(sum_) >= size_ * 0x1p-49; }
    [[nodiscard]] int sign() const { return sign_of(sum_); }

private:
    double sum_ = 0;
    double size_ = 0;
};

using Point = const float*;

double difference(Point to, Point from, int axis) { return double{to[axis]} - double{from[axis]}; }

/// The sign of the determinant of `b - a` and `c - a`.
int orientation(Point a, Point b, Point c) {
    RoughSum rough;
    rough.add(difference(b, a, 0) * difference(c, a, 1));
    rough.add(-difference(b, a, 1) * difference(c, a, 0));
    if (rough.knows_sign())
        return rough.sign();

    // The differences may not be exact, so this multiplies them out.
    ExactSum exact;
    const auto add_determinant = [&](Point p, Point q) {
        exact.add_product(p[0], q[1]);
        exact.add_product(-p[1], q[0]);
    };
    add_determinant(a, b);
    add_determinant(b, c);
    add_determinant(c, a);
    return exact.sign();
}

constexpr int axis_cycles[3][3] = {{0, 1, 2}, {1, 2, 0}, {2, 0, 1}};

/// The sign of the determinant of `b - a`, `c - a` and `d - a`.
int orientation(Point a, Point b, Point c, Point d) {
    RoughSum rough;
    for (const auto& [i, j, k] : axis_cycles) {
        rough.add(difference(b, a, i) * difference(c, a, j) * difference(d, a, k));
        rough.add(-difference(b, a, i) * difference(c, a, k) * difference(d, a, j));
    }
    if (rough.knows_sign())
        return rough.sign();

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
    return exact.sign();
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

} // namespace

bool blocks_exactly(const kernels::CloseCall<2>& call) noexcept {
    const auto& [p, q] = call.corners;
    return !lies_along(call) && orientation(p, q, call.from) * orientation(p, q, call.to) < 0 &&
           orientation(call.from, call.to, p) * orientation(call.from, call.to, q) <= 0;
}

bool blocks_exactly(const kernels::CloseCall<3>& call) noexcept {
    const auto& [p, q, r] = call.corners;
    if (lies_along(call) || orientation(p, q, r, call.from) * orientation(p, q, r, call.to) >= 0)
        return false;
    // The ray is inside, or on an edge, unless it passes two edges on different sides.
    const int pq = orientation(call.from, call.to, p, q);
    const int qr = orientation(call.from, call.to, q, r);
    const int rp = orientation(call.from, call.to, r, p);
    return pq * qr >= 0 && qr * rp >= 0 && rp * pq >= 0;
}

} // namespace sightlane::walls
