#include "random.hpp"

#include <bit>
#include <iterator>

namespace support {
namespace {

constexpr std::uint32_t sign_bit = 0x80000000U;
constexpr std::uint32_t implicit_one = 1U << 23;

} // namespace

float fixed_point(std::int32_t whole, int exponent) {
    const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(whole));
    return std::bit_cast<float>(whole == 0 ? 0U : bits + (static_cast<std::uint32_t>(exponent) << 23));
}

// SplitMix64, by Steele, Lea and Flood.
std::uint64_t Random::next() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebU;
    return mixed ^ mixed >> 31;
}

std::uint32_t Random::below(std::uint32_t bound) {
    return static_cast<std::uint32_t>((next() >> 32) * bound >> 32);
}

int Random::between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::uint32_t>(high - low + 1)));
}

float Random::symmetric(int exponent) {
    return fixed_point(between(-(1 << 24), (1 << 24) - 1), exponent - 24);
}

float Random::positive(int exponent) { return fixed_point(between(0, (1 << 24) - 1), exponent - 24); }

float Random::any_magnitude(int low, int high) { return std::bit_cast<float>(magnitude_bits(low, high)); }

std::uint32_t Random::awkward_bits() {
    // Zero, the least and greatest subnormal, the least normal, 2^-20, 1, 2^30, the greatest, infinity, NaN.
    static constexpr std::uint32_t special[] = {0,          1,          0x007fffff, 0x00800000, 0x35800000,
                                                0x3f800000, 0x4e800000, 0x7f7fffff, 0x7f800000, 0x7fc00000};
    if (one_in(2))
        return magnitude_bits(-149, 127);
    const std::uint32_t sign = one_in(2) ? sign_bit : 0;
    return sign | special[below(static_cast<std::uint32_t>(std::size(special)))];
}

std::uint32_t Random::magnitude_bits(int low, int high) {
    const int exponent = between(low, high);
    const auto noise = static_cast<std::uint32_t>(next());
    const std::uint32_t mantissa = noise % implicit_one;
    if (exponent < -126)
        return (noise & sign_bit) | (implicit_one | mantissa) >> (-126 - exponent);
    return (noise & sign_bit) | static_cast<std::uint32_t>(exponent + 127) << 23 | mantissa;
}

} // namespace support
