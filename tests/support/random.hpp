// Seeded values with the same bits on every platform and under any compiler flags: floats are put together
// from integers. Draw once per statement or inside braces, since arguments are evaluated in no fixed order.
#pragma once

#include <cstdint>

namespace support {

/// `whole * 2^exponent`, for `|whole| <= 2^24` and a result that is zero or normal.
float fixed_point(std::int32_t whole, int exponent);

class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next();

    /// In [0, bound).
    std::uint32_t below(std::uint32_t bound);

    /// In [low, high].
    int between(int low, int high);

    bool one_in(std::uint32_t n) { return below(n) == 0; }

    /// Uniform in [-2^exponent, 2^exponent).
    float symmetric(int exponent);

    /// Uniform in [0, 2^exponent).
    float positive(int exponent);

    /// Either sign and a random mantissa, with a magnitude in [2^low, 2^(high + 1)), uniform in the exponent.
    /// Exponents run from -149 (subnormal) to 127.
    float any_magnitude(int low, int high);

    /// The bits of a zero, subnormal, huge, infinite or NaN float, or one of any magnitude. Bits, because
    /// -ffast-math lets a compiler assume that a float is none of these.
    std::uint32_t awkward_bits();

private:
    std::uint32_t magnitude_bits(int low, int high);

    std::uint64_t state_;
};

} // namespace support
