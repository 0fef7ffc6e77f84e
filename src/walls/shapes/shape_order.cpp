// A counting sort along a Hilbert curve, through a grid over the two longest axes with about a cell for each
// shape. A cell that gets many is sorted again with a grid of its own. So a cluster, a tower, or one shape
// that is parked far away spoils nothing.
#include "src/walls/shapes/shape_order.hpp"

#include "kernels/math/scalars.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace sightlane::walls {
namespace {

using kernels::ShapeTag;

constexpr int most_bits = 8;          ///< Of a cell's place along one axis.
constexpr std::size_t short_run = 16; ///< It fills two leaves, and is left as it is.
constexpr int most_rounds = 16;

/// Four steps down the curve. The index is a turn, above four bits of x and four of y. An entry is the next
/// turn, above eight bits of the key. A turn swaps the axes by its first bit, and mirrors both by its second.
constexpr auto hilbert_steps = [] {
    std::array<std::uint16_t, 1024> steps{};
    for (unsigned i = 0; i < steps.size(); ++i) {
        unsigned turn = i >> 8, key = 0;
        for (int bit = 3; bit >= 0; --bit) {
            const unsigned x = (i >> (4 + bit) ^ turn >> 1) & 1, y = (i >> bit ^ turn >> 1) & 1;
            const unsigned right = (turn & 1) != 0 ? y : x, up = (turn & 1) != 0 ? x : y;
            key = key << 2 | right << 1 | (right ^ up);
            turn ^= up != 0 ? 0 : 1 | right << 1;
        }
        steps[i] = static_cast<std::uint16_t>(turn << 8 | key);
    }
    return steps;
}();

std::uint32_t hilbert_key(std::uint32_t x, std::uint32_t y) noexcept {
    const std::uint32_t coarse = hilbert_steps[(x & 0xf0) | y >> 4];
    return (coarse & 0xff) << 8 | (hilbert_steps[(coarse & 0x300) | (x & 15) << 4 | (y & 15)] & 0xffU);
}

/// So that there are from half as many cells as shapes to twice as many.
int bits_for(std::size_t count) noexcept {
    return std::min(static_cast<int>(std::bit_width(count)) / 2, most_bits);
}

/// At half scale, so that no difference overflows.
float centre_of(const kernels::ShapeBounds& bounds, int axis) noexcept {
    return bounds.low[axis] * 0.25F + bounds.high[axis] * 0.25F;
}

} // namespace

bool ShapeOrder::reserve(std::size_t count) noexcept {
    return keys_.reserve(count) && spare_.reserve(count) &&
           starts_.grow((std::size_t{1} << 2 * bits_for(count)) + 1);
}

void ShapeOrder::sort(std::span<ShapeTag> tags, const kernels::ShapeBounds* bounds) noexcept {
    bounds_ = bounds;
    if (tags.size() > short_run)
        sort_run(tags.data(), keys_.data(), tags.size(), most_rounds);
}

void ShapeOrder::sort_run(ShapeTag* tags, std::uint16_t* keys, std::size_t count, int depth) noexcept {
    const auto bounds_of = [&](std::size_t i) -> auto& {
        return bounds_[tags[i] & kernels::shape_index_mask];
    };
    constexpr float largest = std::numeric_limits<float>::max();
    float low[] = {largest, largest, largest}, high[] = {-largest, -largest, -largest};
    for (std::size_t i = 0; i < count; ++i)
        for (int c = 0; c < 3; ++c) {
            low[c] = kernels::lesser(low[c], centre_of(bounds_of(i), c));
            high[c] = kernels::greater(high[c], centre_of(bounds_of(i), c));
        }
    const float extent[] = {high[0] - low[0], high[1] - low[1], high[2] - low[2]};
    const int thinnest =
        extent[0] < extent[1] ? (extent[0] < extent[2] ? 0 : 2) : (extent[1] < extent[2] ? 1 : 2);
    const int u = (thinnest + 1) % 3, v = (thinnest + 2) % 3;
    const float longest = kernels::greater(extent[u], extent[v]);
    if (longest < 1e-30F)
        return;

    // Cells much narrower than the third axis would make columns. Wider ones leave that axis to the next
    // round.
    int bits = bits_for(count);
    while (bits > 2 && longest / static_cast<float>(1 << bits) < extent[thinnest] / 4)
        --bits;
    const float scale = 255.9F / longest;
    const std::size_t cells = std::size_t{1} << 2 * bits;
    std::uint32_t* const starts = starts_.data();
    std::uint64_t* const spare = spare_.data();
    std::fill_n(starts, cells + 1, 0U);
    for (std::size_t i = 0; i < count; ++i) {
        const auto place = [&](int c) {
            return static_cast<std::uint32_t>(
                static_cast<int>((centre_of(bounds_of(i), c) - low[c]) * scale));
        };
        const std::uint32_t key = hilbert_key(place(u), place(v)) >> 2 * (most_bits - bits);
        spare[i] = std::uint64_t{key} << 32 | tags[i];
        ++starts[key + 1];
    }
    std::uint32_t fullest = 0;
    for (std::size_t cell = 0, before = 0; cell <= cells; ++cell) {
        fullest = std::max(fullest, starts[cell]);
        starts[cell] = static_cast<std::uint32_t>(before += starts[cell]);
    }
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t place = starts[spare[i] >> 32]++;
        tags[place] = static_cast<ShapeTag>(spare[i]);
        keys[place] = static_cast<std::uint16_t>(spare[i] >> 32);
    }

    if (fullest <= short_run || depth == 0)
        return;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && keys[end] == keys[first])
            ++end;
        if (end - first > short_run)
            sort_run(tags + first, keys + first, end - first, depth - 1);
    }
}

} // namespace sightlane::walls
