#include "wall_oracle.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace support {
namespace {

/// A whole number in base 2^24, lowest digit first. The digits are signed and carry only after a product, so
/// a sum is digit by digit. There is room for a product of three differences of floats, in units of 2^-149.
class BigInteger {
public:
    BigInteger() = default;

    /// `whole * 2^shift`.
    BigInteger(std::int64_t whole, std::size_t shift) : count_(shift / 24 + 1) {
        digits_[shift / 24] = whole * (std::int64_t{1} << shift % 24);
        carry();
    }

    friend BigInteger operator+(BigInteger a, const BigInteger& b) { return a.add(b, 1); }
    friend BigInteger operator-(BigInteger a, const BigInteger& b) { return a.add(b, -1); }

    friend BigInteger operator*(const BigInteger& a, const BigInteger& b) {
        BigInteger product;
        product.count_ = a.count_ + b.count_;
        for (std::size_t i = 0; i < a.count_; ++i)
            for (std::size_t j = 0; j < b.count_; ++j)
                product.digits_.at(i + j) += a.digits_[i] * b.digits_[j];
        product.carry();
        return product;
    }

    [[nodiscard]] int sign() const {
        BigInteger carried = *this;
        carried.carry();
        return carried.count_ == 0 ? 0 : carried.digits_[carried.count_ - 1] > 0 ? 1 : -1;
    }

private:
    static constexpr std::int64_t base = 1 << 24;

    BigInteger& add(const BigInteger& other, int times) {
        count_ = std::max(count_, other.count_);
        for (std::size_t i = 0; i < other.count_; ++i)
            digits_[i] += times * other.digits_[i];
        return *this;
    }

    /// Leaves every digit's magnitude below the base, so the highest one outweighs the rest.
    void carry() {
        for (std::size_t i = 0; i < count_; ++i)
            if (const std::int64_t over = digits_[i] / base; over != 0) {
                digits_[i] %= base;
                digits_.at(i + 1) += over;
                count_ = std::max(count_, i + 2);
            }
        while (count_ > 0 && digits_[count_ - 1] == 0)
            --count_;
    }

    std::array<std::int64_t, 38> digits_ = {};
    std::size_t count_ = 0;
};

/// A float is `whole * 2^(shift - 149)`.
struct FloatParts {
    std::int64_t whole;
    std::size_t shift;
};

FloatParts parts_of(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const std::uint32_t exponent = bits >> 23 & 0xff;
    const std::int64_t whole = (bits & 0x7fffffU) | (exponent != 0 ? 0x800000U : 0U);
    return {bits >> 31 != 0 ? -whole : whole, exponent != 0 ? exponent - 1 : 0};
}

template <int D>
using BigVector = std::array<BigInteger, std::size_t{D}>;

BigInteger determinant_of(const std::array<BigVector<2>, 2>& m) {
    return m[0][0] * m[1][1] - m[0][1] * m[1][0];
}

BigInteger determinant_of(const std::array<BigVector<3>, 3>& m) {
    const auto cofactor = [&](std::size_t i, std::size_t j) { return m[1][i] * m[2][j] - m[1][j] * m[2][i]; };
    return m[0][0] * cofactor(1, 2) + m[0][1] * cofactor(2, 0) + m[0][2] * cofactor(0, 1);
}

/// Solves `from + t (to - from) = wall[0] + the sum of w[k] (wall[k] - wall[0])`. The wall blocks the ray if
/// there is one solution, with t strictly between 0 and 1, no w below 0, and their sum at most 1.
template <int D>
bool truly_blocks(const Wall<D>& wall, const WallRay<D>& ray) {
    const auto vector = [](const Corner<D>& from, const Corner<D>& to) {
        BigVector<D> result;
        for (std::size_t c = 0; c < D; ++c) {
            const FloatParts a = parts_of(from[c]);
            const FloatParts b = parts_of(to[c]);
            result[c] = BigInteger(b.whole, b.shift) - BigInteger(a.whole, a.shift);
        }
        return result;
    };
    std::array<BigVector<D>, std::size_t{D}> columns{vector(ray.from, ray.to)};
    for (std::size_t k = 1; k < D; ++k)
        columns[k] = vector(wall[k], wall[0]);
    const BigInteger denominator = determinant_of(columns);
    const int sign = denominator.sign();
    const auto numerator = [&](std::size_t k) {
        auto replaced = columns;
        replaced[k] = vector(ray.from, wall[0]);
        return determinant_of(replaced);
    };

    const BigInteger t = numerator(0);
    if (t.sign() * sign <= 0 || (denominator - t).sign() * sign <= 0)
        return false;
    BigInteger rest = denominator;
    for (std::size_t k = 1; k < D; ++k) {
        const BigInteger w = numerator(k);
        if (w.sign() * sign < 0)
            return false;
        rest = rest - w;
    }
    return rest.sign() * sign >= 0;
}

/// Comparisons do not round.
template <int D>
bool lie_apart(const Wall<D>& wall, const WallRay<D>& ray) {
    for (std::size_t c = 0; c < D; ++c)
        if (std::max({wall[0][c], wall[1][c], wall[D - 1][c]}) < std::min(ray.from[c], ray.to[c]) ||
            std::min({wall[0][c], wall[1][c], wall[D - 1][c]}) > std::max(ray.from[c], ray.to[c]))
            return true;
    return false;
}

/// Moves the ends of `ray` up by `times` the lifts that those of `measured` get.
WallRay<3> moved_by_lifts(WallRay<3> ray, const WallRay<3>& measured, sightlane::UpAxis up, double times) {
    const auto to_float = [](double value) {
        constexpr double most = std::numeric_limits<float>::max();
        return static_cast<float>(std::clamp(value, -most, most));
    };
    double length = 0;
    for (std::size_t c = 0; c < 3; ++c)
        length = std::max(length, double{to_float(std::abs(double{measured.to[c]} - measured.from[c]))});
    const auto lift_of = [&](const Corner<3>& end) {
        double lift = std::min(length / 32'768, 1.0 / 1024);
        for (const double coordinate : end)
            lift = std::max(lift, std::abs(coordinate) / 1'048'576);
        return lift < 0x1p-100 ? 0 : lift;
    };
    const std::size_t axis = up == sightlane::UpAxis::y ? 1 : 2;
    ray.from[axis] = to_float(ray.from[axis] + times * lift_of(measured.from));
    ray.to[axis] = to_float(ray.to[axis] + times * lift_of(measured.to));
    return ray;
}

} // namespace

WallRay<3> raised(const WallRay<3>& ray, sightlane::UpAxis up) { return moved_by_lifts(ray, ray, up, 1); }

template <int D>
WallScene<D> with_lowered_rays(WallScene<D> scene) {
    // The lift follows from the lowered ray, so this guesses that again a few times.
    if constexpr (D == 3)
        for (WallRay<3>& ray : scene.rays) {
            const WallRay<3> aimed = ray;
            for (int round = 0; round < 3; ++round)
                ray = moved_by_lifts(aimed, ray, scene.up, -1);
        }
    return scene;
}

template <int D>
std::vector<bool> truly_blocked_rays(const WallScene<D>& scene) {
    std::vector<bool> blocked;
    for (WallRay<D> ray : scene.rays) {
        if constexpr (D == 3)
            ray = raised(ray, scene.up);
        blocked.push_back(std::any_of(scene.walls.begin(), scene.walls.end(), [&](const Wall<D>& wall) {
            return !lie_apart<D>(wall, ray) && truly_blocks<D>(wall, ray);
        }));
    }
    return blocked;
}

template WallScene<2> with_lowered_rays<2>(WallScene<2>);
template WallScene<3> with_lowered_rays<3>(WallScene<3>);
template std::vector<bool> truly_blocked_rays<2>(const WallScene<2>&);
template std::vector<bool> truly_blocked_rays<3>(const WallScene<3>&);

} // namespace support
