// Inputs for the kernels in the table. Values are drawn as fixed-point integers and packed into float bits,
// so they are the same everywhere. Changing a draw changes the golden hashes.
#include "batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace table {
namespace {

using support::Random;
using Fixed = std::int64_t;
using Parts = std::array<Fixed, 4>;
using Exponents = std::array<int, max_operands>;

constexpr int fraction_bits = 40;
constexpr Fixed one = Fixed{1} << fraction_bits;
constexpr Fixed endless = Fixed{1} << 62;

/// The bits of `value * 2^exponent`, rounded towards zero.
std::uint32_t pack(Fixed value, int exponent) {
    if (value == 0 || value == endless)
        return value == 0 ? 0 : 0x7f800000U;
    const std::uint32_t sign = value < 0 ? 0x80000000U : 0;
    const auto magnitude = static_cast<std::uint64_t>(value < 0 ? -value : value);
    const int zeros = std::countl_zero(magnitude);
    const auto mantissa = static_cast<std::uint32_t>(magnitude << zeros >> 40);
    const int biased = 63 - zeros - fraction_bits + exponent + 127;
    if (biased < 1)
        return sign | mantissa >> std::min(1 - biased, 31);
    return sign | static_cast<std::uint32_t>(std::min(biased, 254)) << 23 | (mantissa & 0x7fffffU);
}

Fixed uniform(Random& random, Fixed low, Fixed high) {
    return low + static_cast<Fixed>(random.next() % static_cast<std::uint64_t>(high - low));
}

Fixed pick(Random& random, std::initializer_list<Fixed> choices) {
    return choices.begin()[random.below(static_cast<std::uint32_t>(choices.size()))];
}

void make_unit(Parts& parts) {
    Fixed squared = 0;
    for (Fixed& part : parts) {
        part /= 1 << 11;
        squared += part * part;
    }
    Fixed length = Fixed{1} << 30;
    for (Fixed next = length; squared != 0 && (next = (length + squared / length) / 2) < length;)
        length = next;
    for (Fixed& part : parts)
        part = part * (1 << 30) / length * (1 << 10);
}

bool is_vector(Role role) {
    return role == Role::position || role == Role::vector || role == Role::quaternion;
}

bool scales_with_positions(Role role) {
    return role == Role::position || role == Role::cone || role == Role::radius || role == Role::step ||
           role == Role::target_radius;
}

Parts ordinary(Role role, std::size_t width, Random& random) {
    const auto within = [&random](int low, int high) { return uniform(random, low * one, high * one); };
    Parts parts{};
    switch (role) {
    case Role::position:
    case Role::vector:
    case Role::unit_forward:
    case Role::quaternion:
        for (std::size_t axis = 0; axis < width; ++axis)
            parts[axis] = role == Role::position ? within(-8, 8) : within(-1, 1);
        if (role == Role::unit_forward || (role != Role::position && width > 1 && random.one_in(2)))
            make_unit(parts);
        return parts;
    case Role::cone:
        return {within(0, 360), random.one_in(4) ? endless : within(0, 24),
                random.one_in(2) ? 0 : within(0, 6)};
    case Role::radius: return {within(0, 18)};
    case Role::step: return {within(-4, 16)};
    case Role::factor: return {within(-2, 2)};
    case Role::turn: return {random.one_in(2) ? within(-1, 4) : within(0, 1) / 8};
    case Role::degrees: return {within(-720, 720)};
    case Role::radians: return {random.one_in(2) ? within(-8, 8) : within(-8192, 8192)};
    case Role::target_radius: return {random.one_in(4) ? 0 : within(0, 5)};
    case Role::vertical_fov: return {random.one_in(4) ? 180 * one : within(0, 180)};
    }
    return parts;
}

/// A value at which the role's behaviour changes.
Parts special(Role role, std::size_t width, Parts parts, Random& random) {
    switch (role) {
    case Role::position:
    case Role::vector:
    case Role::unit_forward:
    case Role::quaternion: {
        const std::size_t axis = random.below(static_cast<std::uint32_t>(width));
        const Fixed kept = pick(random, {0, 0, one, -one, parts[axis]});
        parts = {};
        parts[axis] = kept;
        return parts;
    }
    case Role::cone:
        return {pick(random, {0, one / 20, one / 8, one, 60 * one, 90 * one, 120 * one, 180 * one,
                              180 * one + one / 1024, 270 * one, 360 * one - one / 16, 360 * one}),
                pick(random, {0, parts[1], parts[1], parts[1], endless}),
                pick(random, {0, 0, parts[2], parts[2], endless})};
    case Role::factor: return {pick(random, {0, one, -one, one / 2})};
    case Role::degrees: return {90 * one * random.between(-40, 40)};
    case Role::radians: return {one / 1000000000 * 1570796327 * random.between(-8, 8)};
    case Role::vertical_fov:
        return {pick(random, {0, -one, one / 16, 90 * one, 179 * one, 180 * one, 360 * one})};
    default: return {pick(random, {0, 0, -parts[0], parts[0] / 65536, endless})};
    }
}

/// Equal, opposite or parallel to `other`, exactly or nearly.
Parts related(Parts other, std::size_t width, Random& random) {
    const Fixed factor = pick(random, {4096, 4096, -4096, random.between(-8192, 8192)});
    const Fixed nudge = random.one_in(2) ? 0 : Fixed{1} << random.between(14, 36);
    for (std::size_t axis = 0; axis < width; ++axis)
        other[axis] = other[axis] * factor / 4096 + uniform(random, -nudge, nudge + 1);
    return other;
}

/// Anywhere in the float range, but mostly at its ends and where squared lengths need rescaling.
int any_exponent(Random& random) {
    static constexpr int ranges[][2] = {{-152, 127}, {-152, -120}, {-104, -92}, {-78, -58}, {-26, -17},
                                        {-20, 30},   {25, 33},     {58, 66},    {120, 128}, {0, 0}};
    const auto& range = ranges[random.below(static_cast<std::uint32_t>(std::size(ranges)))];
    return random.between(range[0], range[1]);
}

Exponents draw_exponents(const Kernel& kernel, Random& random) {
    const int world = any_exponent(random);
    Exponents exponents{};
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
        const Role role = kernel.roles[operand];
        if (scales_with_positions(role) && !random.one_in(16))
            exponents[operand] = world;
        else if (role != Role::vertical_fov && role != Role::unit_forward &&
                 (role != Role::turn || random.one_in(4)))
            exponents[operand] = any_exponent(random);
    }
    return exponents;
}

void draw_element(Batch& batch, std::size_t i, bool awkward, bool spoiled, const Exponents& exponents,
                  Random& random) {
    const Kernel& kernel = *batch.kernel;
    const bool whole = awkward && random.one_in(5);
    Parts drawn[max_operands] = {};
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand) {
        const Role role = kernel.roles[operand];
        const std::size_t width = kernel.width(operand);
        Parts& parts = drawn[operand] = ordinary(role, width, random);
        if (whole)
            for (Fixed& part : parts)
                part = part * (role == Role::vector ? 4 : 1) / one * one;
        const std::size_t earlier = random.below(static_cast<std::uint32_t>(operand));
        if (awkward && random.one_in(5))
            parts = special(role, width, parts, random);
        else if (awkward && operand != 0 && is_vector(role) && is_vector(kernel.roles[earlier]) &&
                 random.one_in(2))
            parts = related(drawn[earlier], width, random);

        for (std::size_t axis = 0; axis < width; ++axis) {
            std::uint32_t bits = pack(parts[axis], role == Role::cone && axis == 0 ? 0 : exponents[operand]);
            if (spoiled && role != Role::cone && random.one_in(4))
                bits = random.awkward_bits();
            std::memcpy(&batch.in[operand][axis][i], &bits, sizeof bits);
        }
    }
}

} // namespace

Diet any_diet(Random& random) { return diets[random.below(static_cast<std::uint32_t>(std::size(diets)))]; }

Batch draw(const Kernel& kernel, std::size_t count, Diet diet, Random& random, unsigned singles) {
    Batch batch(kernel, count);
    batch.singles = singles;
    const Exponents shared = diet == Diet::rescaled ? draw_exponents(kernel, random) : Exponents{};
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t rarity = diet == Diet::mixed ? 24 : diet == Diet::rescaled ? 3 : 1;
        const bool awkward = diet != Diet::ordinary && random.one_in(rarity);
        const bool extreme = awkward && diet != Diet::degenerate;
        const bool spoiled = extreme && random.one_in(5);
        const bool own_scale = extreme && diet != Diet::rescaled && random.one_in(2);
        draw_element(batch, i, awkward, spoiled, own_scale ? draw_exponents(kernel, random) : shared, random);
    }
    for (std::size_t operand = 0; operand < kernel.roles.size(); ++operand)
        for (Column& column : batch.in[operand])
            if (batch.is_single(operand))
                for (std::size_t i = 1; i < column.size(); ++i)
                    std::memcpy(&column[i], &column[0], sizeof(float));
    batch.build_cones();
    return batch;
}

} // namespace table
